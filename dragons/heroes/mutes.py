"""Whose chat a player does not see. It belongs to their account, and so to all of their devices."""

from collections.abc import Collection

from django.db import transaction
from msgspec import Struct

from dragons.heroes.models import Player
from dragons.rules.refusal import Refused
from dragons.web.relay import Topic

EVERYONE = 0  # In place of a player's id.
MOST = 200


class Muted(Struct):
    player: int
    speakers: frozenset[int]


CHANGES = Topic(Muted)


def changed(speakers: Collection[int], speaker: int, mute: bool) -> frozenset[int]:
    now = frozenset(speakers) | {speaker} if mute else frozenset(speakers) - {speaker}
    if len(now - {EVERYONE}) > MOST:
        raise Refused(f"You can mute at most {MOST} players. Unmute some on your account page.")
    return now


@transaction.atomic
def set_mute(player_id: int, speaker: int, mute: bool) -> None:
    if mute and speaker == player_id:
        raise Refused("You cannot mute yourself.")
    player = Player.objects.filter(pk=player_id)
    for before in player.select_for_update(no_key=True).values_list("mutes", flat=True):
        wanted = changed(before, speaker, mute)
        real = Player.objects.filter(pk__in=wanted).values_list("pk", flat=True)
        speakers = wanted & {EVERYONE, *real}
        player.update(mutes=sorted(speakers))
        CHANGES.tell(Muted(player_id, speakers))
