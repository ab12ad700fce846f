"""A battle is a snapshot, a seed and a log. Times that a round touches are Unix seconds."""

import secrets
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import msgspec
from django.db import models
from django.utils import timezone

from battles import naming
from battles.mode import MODES, Mode, choices
from battles.models.dictionary import Dictionary
from battles.records import LoggedPick, Pack
from dragons.heroes.models import Player
from dragons.web.links import battle_url

CHAT_LENGTH = 200


def new_code() -> str:
    """What a link names. It cannot be guessed, so a link that is not listed is private."""
    return secrets.token_hex(8)


class Battle(models.Model):
    code = models.CharField(max_length=16, unique=True)
    kind = models.CharField(max_length=20, choices=choices)
    listed = models.BooleanField(default=False)
    setup = models.TextField()  # A `records.Setup`, as JSON.
    seed = models.CharField(max_length=64)
    started = models.FloatField()
    clock = models.PositiveIntegerField(default=0)  # Seconds to a round, or 0 for no clock.
    reprieve = models.FloatField(default=0)  # No clock runs out before this.
    finished = models.BooleanField(default=False)
    next_check = models.FloatField(null=True)  # When the sweeper next looks, unless it is finished.
    record = models.TextField(blank=True)  # A `records.Record`, as JSON, once it has ended.
    rematch = models.CharField(max_length=16, blank=True)  # The code of the battle that followed.
    # A `records.Pack`, compressed. With it there is no record or log, and `setup` is a `Title`.
    packed = models.BinaryField(null=True)

    packed_picks: list[LoggedPick] | None = None

    class Meta:
        indexes = (
            models.Index(
                fields=["next_check"], condition=models.Q(finished=False), name="live_battles"
            ),
            models.Index(
                fields=["-id"],
                condition=models.Q(listed=True, finished=False),
                name="battles_to_watch",
            ),
            models.Index(
                fields=["id"],
                condition=models.Q(finished=True, packed__isnull=True),
                name="battles_to_pack",
            ),
        )

    def __str__(self) -> str:
        return f"{self.get_kind_display().capitalize()} {self.code}"

    def get_absolute_url(self) -> str:
        return battle_url("battle", self.code)

    @classmethod
    def from_db(cls, db: str | None, *row: Any, **options: Any) -> Self:
        battle = super().from_db(db, *row, **options)
        if packed := vars(battle).get("packed"):
            shared = Dictionary.objects.using(db).get(pk=Dictionary.key_for(battle.kind, battle.pk))
            pack = msgspec.msgpack.decode(shared.decompress(packed), type=Pack)
            battle.setup, battle.record, battle.packed_picks = pack.setup, pack.record, pack.picks
        return battle

    @property
    def mode(self) -> Mode:
        return MODES[self.kind]

    @cached_property
    def title(self) -> str:
        return naming.titles([self.setup])[0]


def with_titles(battles: Iterable[Battle]) -> list[Battle]:
    """Work out their titles together."""
    listed = list(battles)
    for battle, title in zip(listed, naming.titles([b.setup for b in listed]), strict=True):
        battle.title = title
    return listed


class LogRow(models.Model):
    """What one seat did in one round. The key settles every race. Round 0 asks for a rematch."""

    pk = models.CompositePrimaryKey("battle", "round", "seat")
    battle = models.ForeignKey(Battle, models.CASCADE, db_index=False, related_name="log")
    round = models.SmallIntegerField()
    seat = models.SmallIntegerField()
    move = models.SmallIntegerField()
    target = models.SmallIntegerField()
    at = models.FloatField()
    seal = models.BigIntegerField(db_default=0)  # See `seals`.

    def __str__(self) -> str:
        return f"Round {self.round}, seat {self.seat}"


class ChatLine(models.Model):
    conversation = models.CharField(max_length=100)  # The path of the page where it began.
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.CharField(max_length=CHAT_LENGTH)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (models.Index(fields=["conversation", "-id"], name="latest_chat_lines"),)

    def __str__(self) -> str:
        return self.text


class Heartbeat(models.Model):
    """One row: when a server last ran. A gap is an outage, which costs no one their clock."""

    at = models.FloatField()

    def __str__(self) -> str:
        return str(self.at)
