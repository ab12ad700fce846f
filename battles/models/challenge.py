from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from battles.models.battle import Battle, new_code
from dragons.catalog.models import Adventure, Format, HeroClass, Monster
from dragons.catalog.models.base import choices
from dragons.heroes.models import Hero, Player

LINK_LIFETIME = timedelta(days=1)
NOTICES_SHOWN = 3


def tomorrow() -> datetime:
    return timezone.now() + LINK_LIFETIME


class Challenges(models.QuerySet["Challenge"]):
    def open(self, now: datetime | None = None) -> Self:
        return self.filter(battle=None, closed="", expires__gt=now or timezone.now())

    def notices(self) -> list[dict[str, Any]]:
        """What every page tells a player about the challenges made to them by name."""
        now, unanswered = timezone.now(), self.open().exclude(members__player=F("invited"))
        soonest = unanswered.order_by("expires")[:NOTICES_SHOWN]
        return [
            call | {"left": (call["expires"] - now).total_seconds()}
            for call in soonest.values("code", "host__name", "format__name", "games", "expires")
        ]


class Challenge(models.Model):
    """An invitation to a duel in some format, to a raid on some elder, or else to the dungeon."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    host = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="challenges")
    format = models.ForeignKey(Format, models.CASCADE, null=True, related_name="+")
    elder = models.ForeignKey(Monster, models.CASCADE, null=True, related_name="+")
    adventure = models.ForeignKey(Adventure, models.CASCADE, null=True, related_name="+")
    difficulty = models.PositiveSmallIntegerField(default=0)
    invited = models.ForeignKey(
        Player, models.CASCADE, null=True, db_index=False, related_name="invitations"
    )
    listed = models.BooleanField(default=False)
    games = models.PositiveSmallIntegerField(default=1)  # A duel is the best of so many.
    expires = models.DateTimeField(default=tomorrow)
    closed = models.CharField(
        max_length=10, blank=True, choices=choices(("begun", "cancelled", "declined"))
    )
    removed = models.JSONField(default=list)  # The players whom its host has sent away.
    battle = models.OneToOneField(Battle, models.CASCADE, null=True, related_name="+")

    objects = Challenges.as_manager()

    class Meta:
        # With `battle` in them, or SQLite prefers its index and walks all that no one took up.
        indexes = (
            models.Index(fields=["host", "battle", "expires"], name="challenges_made"),
            models.Index(fields=["invited", "battle", "expires"], name="challenges_received"),
            models.Index(
                fields=["battle", "expires"],
                condition=models.Q(listed=True),
                name="challenges_listed",
            ),
        )

    def __str__(self) -> str:
        return f"{self.host.name}'s {'challenge' if self.is_duel else 'party'}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.code])

    @property
    def is_duel(self) -> bool:
        return self.format_id is not None

    @property
    def is_delve(self) -> bool:
        return not (self.format_id or self.elder_id)

    @property
    def state(self) -> str:
        """One of open, begun, cancelled, declined and expired."""
        if self.battle_id:
            return "begun"
        return self.closed or ("expired" if self.expires <= timezone.now() else "open")


class Members(models.QuerySet["Member"]):
    def waiting(self, player_id: int, now: datetime | None = None) -> Self:
        """A player's seats at open challenges."""
        # Asked the other way round, SQLite would walk every challenge that no one took up.
        mine = self.filter(player=player_id).exclude(challenge__battle__isnull=False)
        return mine.filter(challenge__closed="", challenge__expires__gt=now or timezone.now())


class Member(models.Model):
    """A hero who has taken a seat. The host's comes first."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")
    # In the dungeon a fresh hero of this class goes in their place, and takes their name.
    hero_class = models.ForeignKey(HeroClass, models.CASCADE, null=True, related_name="+")

    objects = Members.as_manager()

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=["challenge", "player"], name="one_seat_to_a_player"),
        )

    def __str__(self) -> str:
        return self.hero.name
