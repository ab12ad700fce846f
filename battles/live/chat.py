"""Talk among the players and spectators of a battle."""

from typing import Any, NamedTuple

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from battles.models import Battle, ChatLine
from battles.models.battle import CHAT_LENGTH
from battles.news import CHAT, Chatted
from dragons.heroes.names import JOINERS
from dragons.rules.refusal import Refused
from dragons.web import limits

SHOWN = 40


class Said(NamedTuple):
    player: int
    name: str
    text: str


def say(battle: Battle, player_id: int, text: str) -> None:
    text = "".join(c for c in " ".join(text.split()) if c.isprintable() or c in JOINERS)
    if not (battle.mode.chat and player_id):
        raise Refused("Only players who have a name can chat, in duels and raids.")
    if len(text) > CHAT_LENGTH:
        raise Refused(f"A chat line is at most {CHAT_LENGTH} characters.")
    if text:
        limits.CHAT.spend(player_id)
        ChatLine.objects.create(battle=battle, player_id=player_id, text=text)


def recent(battle: Battle) -> tuple[Said, ...]:
    if not battle.mode.chat:
        return ()
    lines = ChatLine.objects.filter(battle=battle, player__deleted=False).order_by("-id")
    return tuple(
        Said(*line) for line in lines.values_list("player", "player__name", "text")[:SHOWN]
    )


@receiver([post_save, post_delete], sender=ChatLine)
def _changed(instance: ChatLine, **signal: Any) -> None:
    CHAT.tell(Chatted(instance.battle.code))
