"""What happens in a round, and the words for it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from dragons.rules.effects import Status


class Event(Struct, frozen=True, array_like=True, gc=False):
    """`what` is a key of WORDS. Replays store events, so only a migration takes a key away."""

    what: str
    actor: int
    target: int = -1
    amount: int = 0
    note: str = ""  # The name of a move, an item or a status, or a kind of damage.


WORDS = {
    "uses": "{actor} uses {note}!",
    "hit": "Hits {target} and caused {amount} damage",
    "miss": "Misses {target}",
    "guard": "{target} is guarded",
    "blocked": "{target}'s guard blocks {amount} damage",
    "punished": "The feint breaks through {target}'s guard",
    "riposte": "{actor} strikes back at {target} for {amount} damage",
    "windup": "{actor} winds up {note}…",
    "interrupted": "{target}'s {note} is interrupted",
    "heal": "{target} recovers {amount} health",
    "mana": "{target} recovers {amount} mana",
    "effect": "{actor}'s {note} takes effect",
    "harms": "{target} takes {amount} damage from {actor}'s {note}",
    "gains": "{target} {status.arrival}",
    "resists": "{target} shrugs off the {note}",
    "loses": "{target} is no longer {status.adjective}",
    "lingers": "{target} takes {amount} damage from the {note}",
    "skips": "{actor} is {status.adjective}, and cannot act",
    "absorbs": "{target}'s {note} absorbs {amount} damage",
    "enraged": "{actor} flies into a rage!",
    "fraying": "{actor}'s {note} is about to break",
    "broke": "{actor}'s {note} breaks!",
    "falls": "{actor} falls",
    "flees": "{actor} gets away",
    "beckons": "{actor} makes for the door, and calls to the others",
    "raises": "{target} gets up, with {amount} of {actor}'s health",
    "waits": "{actor} catches their breath",
    "late": "{actor} runs out of time",
}

WOUNDS = ("hit", "riposte", "harms", "lingers")
OF_A_KIND = ("hit", "miss")  # Their note is a kind of damage.
OF_A_STATUS = ("gains", "resists", "loses", "lingers", "skips", "absorbs")


def narrate(event: Event, names: Sequence[str], statuses: Mapping[str, Status]) -> str:
    """`statuses` are those of the event's fight, by name."""
    return WORDS[event.what].format(
        actor=names[event.actor],
        target=names[event.target],
        amount=event.amount,
        note=event.note,
        status=statuses.get(event.note),
    )


def killer_of(events: Sequence[Event], seat: int, names: Sequence[str]) -> str:
    """What dealt a seat its last wound. That of a status is put down to whoever last gave it."""
    suffered = [event for event in reversed(events) if event.target == seat]
    last = next(event for event in suffered if event.what in WOUNDS)
    if last.what == "lingers":
        last = next(e for e in suffered if e.what == "gains" and e.note == last.note)
    return f"their own {last.note}" if last.actor == seat else names[last.actor]
