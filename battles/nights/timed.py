"""A timed arena: whoever is free is paired, until the time is up and the last battle is over."""

from collections.abc import Iterator
from functools import partial

from django.db.models import Max

from battles.match import Match
from battles.models import Bout, Entrant
from battles.nights import bouts
from battles.nights.kind import Kind
from battles.nights.state import State, Step
from dragons.rules.nights import timed
from dragons.rules.nights.places import Score
from dragons.rules.nights.timed import Tally
from dragons.web import rows


def tally(entrant: Entrant) -> Tally:
    return Tally(*entrant.tally)


def _pair(state: State, one: int, two: int) -> None:
    number = state.night.bouts.aggregate(last=Max("number", default=0))["last"] + 1
    bout = Bout(night=state.night, number=number, one_id=one, two_id=two, called=state.now)
    rows.create([bout])
    bouts.begin(state, bout)


def _award(state: State, bout: Bout, result: str, winner: int) -> None:
    bouts.close(bout, result, winner)
    if result != "void":
        for pk, foe in (bout.pair, bout.pair[::-1]):
            after = timed.after(tally(state.entrants[pk]), foe, winner, state.night.step)
            rows.change(state.entrants[pk], tally=list(after))


def _follow(state: State, bout: Bout, match: Match) -> None:
    if verdict := bouts.follow(bout, match):
        _award(state, bout, verdict.result, verdict.winner)
        for entrant in (state.entrants[pk] for pk in verdict.late):
            if not entrant.status:  # Or they would keep the next foe waiting too.
                rows.change(entrant, status="paused")
                state.tell(entrant, "Your clock ran out, so you are paused.")


def _steps(state: State) -> Iterator[Step]:
    """Results come first, so that the two who have just fought are among those who are paired."""
    if ended := list(bouts.finished(state)):
        yield from (partial(_follow, state, bout, match) for bout, match in ended)
    elif not state.time_is_up:
        waiting = [each for each in state.staying if not (each.status or each.pk in state.bout_of)]
        yield from bouts.end_practice(state, waiting)
        free = {each.pk: tally(each) for each in waiting if not state.hindrance(each)}
        for pair in timed.pairs(free, others=bool(state.open_bouts)):
            yield partial(_pair, state, *pair)


def _scores(state: State) -> dict[int, Score]:
    return {pk: tally(entrant).score for pk, entrant in state.entrants.items() if entrant.tally}


TIMED = Kind(
    key="timed",
    name="Timed arena",
    blurb="Duel after duel until the time is up. Streaks pay more.",
    icon="fire",
    terms=("format", "clock", "minutes"),
    pauses=True,
    steps=_steps,
    is_over=lambda state: state.time_is_up and not state.open_bouts,
    scores=_scores,
    award=_award,
    table=lambda state: {pk: tally(entrant) for pk, entrant in state.entrants.items()},
)
