"""The work of a review, which is done in another process and so without Django."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from dragons.rules.ai.review import Review, review
from dragons.rules.combat import engine
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import Fight, Pick
from dragons.rules.dice import SeededDice


class Findings(Struct, frozen=True):
    review: Review | None  # None if today's rules do not play the duel as it was recorded.


def review_duel(
    start: Fight,
    seed: str,
    history: Sequence[Mapping[int, Pick]],
    recorded: Sequence[tuple[list[Event], list[int]]],
) -> Findings:
    """Play the picks again, and review the duel if its events and health come out alike."""
    fights = [start]
    for picks, (events, health) in zip(history, recorded, strict=True):
        fight = fights[-1]
        if fight.outcome or sorted(picks) != fight.alive():
            return Findings(None)
        fight, happened = engine.play(fight, picks, SeededDice(seed, fight.round))
        if happened != events or [c.health for c in fight.states] != health:
            return Findings(None)
        fights.append(fight)
    return Findings(review(fights[0], history, fights[1:]))
