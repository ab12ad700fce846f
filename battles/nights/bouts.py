"""A bout's battles: beginning them, learning how they went, and stopping them."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from battles import finisher
from battles.match import Match, load
from battles.models import Battle, Bout, Entrant
from battles.modes.nights import start_bout
from battles.nights.state import State, Step
from dragons.web import rows


class Verdict(NamedTuple):
    """How a bout's battles went."""

    result: str  # Won, drawn or void.
    winner: int
    late: list[int]  # The entrants who let the clock run out.


def _call_off(state: State, entrant: Entrant, code: str) -> None:
    finisher.abandon(code)
    state.tell(entrant, "Your match is due, so the Dragon Master lets you go, at no cost.")


def end_practice(state: State, entrants: Iterable[Entrant]) -> Iterator[Step]:
    """Call off the practice fights of those in the room. Every newcomer starts in one."""
    busy = {
        each.player.hero.battle_code: each
        for each in entrants
        if each.player and each.player.hero and each.player.hero.battle_code
        if not state.absence(each)
    }
    if busy:
        for battle in Battle.objects.filter(code__in=busy, finished=False).only("code", "kind"):
            if battle.mode.practice:
                yield partial(_call_off, state, busy[battle.code], battle.code)


def begin(state: State, bout: Bout) -> None:
    players = (state.entrants[entrant].player for entrant in bout.pair)
    heroes = [(player and player.hero_id) or 0 for player in players]
    rows.change(bout, battle=start_bout(state.night, heroes))


def finished(state: State) -> Iterator[tuple[Bout, Match]]:
    """The bouts whose battle has ended."""
    fighting = {bout.battle: bout for bout in state.open_bouts if bout.battle}
    for battle in Battle.objects.filter(code__in=fighting, finished=True):
        yield fighting[battle.code], load(battle)


def follow(bout: Bout, match: Match) -> Verdict | None:
    """Note a finished battle. Nothing if its series goes on."""
    assert match.record
    record, series = match.record, match.setup.series
    wins = list(series.after(record.outcome).wins) if series.games > 1 else []
    rows.change(bout, fought=[*bout.fought, bout.battle], battle=match.battle.rematch, wins=wins)
    if (outcome := series.outcome(record.outcome)) is None:
        return None
    events = record.rounds[-1].events if record.rounds else []
    late = [bout.pair[event.actor] for event in events if event.what == "late"]
    if outcome.winner is not None:
        return Verdict("won", bout.pair[outcome.winner], late)
    return Verdict("void" if outcome.how == "abandoned" else "drawn", 0, late)


def close(bout: Bout, result: str, winner: int = 0) -> None:
    """Any battle that it still has is abandoned, and so is the next, if that one had just ended."""
    fought, code = list(bout.fought), bout.battle
    while code:
        finisher.abandon(code)
        fought.append(code)
        code = Battle.objects.values_list("rematch", flat=True).get(code=code)
    rows.change(bout, fought=fought, battle="", result=result, winner_id=winner or None)
