"""What happens in a round, and the words for it."""

from collections.abc import Sequence

from msgspec import Struct


class Event(Struct, frozen=True, array_like=True, gc=False):
    """`what` is a key of WORDS. Replays store events, so a key is never taken away."""

    what: str
    actor: int
    target: int = -1
    amount: int = 0
    note: str = ""


WORDS = {
    "uses": "{actor} uses {note}!",
    "hit": "Hits {target} and caused {amount} damage",
    "miss": "Misses {target}",
    "guard": "{target} is guarded",
    "blocked": "{target}'s guard blocks {amount} damage",
    "punished": "The feint breaks through {target}'s guard",
    "riposte": "{actor} strikes back at {target} for {amount} damage",
    "thorns": "{target} takes {amount} damage from {actor}'s thorns",
    "windup": "{actor} winds up {note}…",
    "interrupted": "{target}'s {note} is interrupted",
    "heal": "{target} recovers {amount} health",
    "mana": "{target} recovers {amount} mana",
    "burn": "{target} is set on fire",
    "bleed": "{target} is bleeding",
    "chill": "{target} is chilled",
    "shock": "{target} is shocked",
    "lingers": "{target} takes {amount} damage from the {note}",
    "enraged": "{actor} flies into a rage!",
    "fraying": "{actor}'s {note} is about to break",
    "broke": "{actor}'s {note} breaks!",
    "falls": "{actor} falls",
    "flees": "{actor} gets away",
    "waits": "{actor} catches their breath",
    "late": "{actor} runs out of time",
}

WITH_KIND = ("hit", "miss", "lingers")  # Their note is a kind of damage or a status, not a name.


def narrate(event: Event, names: Sequence[str]) -> str:
    return WORDS[event.what].format(
        actor=names[event.actor], target=names[event.target], amount=event.amount, note=event.note
    )
