"""A knockout: each tie is called as soon as both of its players are known."""

from collections.abc import Iterator
from functools import partial
from random import SystemRandom

from battles.match import Match
from battles.models import Bout
from battles.models.night import NO_SHOW_SECONDS
from battles.nights import bouts
from battles.nights.kind import Kind
from battles.nights.state import State, Step
from dragons.rules.nights import knockout
from dragons.rules.nights.knockout import Tie
from dragons.rules.nights.places import Score
from dragons.web import rows


def bracket(state: State) -> list[list[Tie]]:
    winners = {number: bout.winner_id or 0 for number, bout in state.bouts.items()}
    return knockout.bracket(state.night.draw, winners)


def _draw(state: State) -> None:
    entrants = [entrant.pk for entrant in state.staying]
    rows.change(state.night, draw=SystemRandom().sample(entrants, len(entrants)))


def _call(state: State, tie: Tie) -> None:
    pair = {"one_id": tie.one, "two_id": tie.two}
    Bout.objects.create(night=state.night, number=tie.number, called=state.now, **pair)
    for entrant in (state.entrants[tie.one], state.entrants[tie.two]):
        if not entrant.gone and state.hindrance(entrant):
            state.tell(entrant, f"Your match is called. You have {NO_SHOW_SECONDS} seconds.")


def _award(state: State, bout: Bout, result: str, winner: int) -> None:
    bouts.close(bout, result, winner)


def _no_show(state: State, bout: Bout) -> None:
    """If neither came, the upper one goes through."""
    winner, loser = sorted(bout.pair, key=lambda pk: bool(state.hindrance(state.entrants[pk])))
    bouts.close(bout, "walkover", winner)
    state.tell(state.entrants[loser], "You missed your match, and are out of the knockout.")


def _follow(state: State, bout: Bout, match: Match) -> None:
    """Without a winner it is fought again, unless both have walked away from it."""
    if (verdict := bouts.follow(bout, match)) is None:
        return
    if verdict.winner or verdict.late:
        bouts.close(bout, "walkover" if verdict.late else "won", verdict.winner or bout.one_id)
    else:
        rows.change(bout, called=state.now, wins=[])


def _steps(state: State) -> Iterator[Step]:
    for bout, match in bouts.finished(state):
        yield partial(_follow, state, bout, match)
    for ties in bracket(state):
        yield from (partial(_call, state, t) for t in ties if t.due and t.number not in state.bouts)
    # With no one in the room, it may be the network that has gone.
    deserted = all(state.is_away(entrant.player_id) for entrant in state.staying)
    for bout in (bout for bout in state.open_bouts if not bout.battle):
        pair = [state.entrants[entrant] for entrant in bout.pair]
        if not any(map(state.hindrance, pair)):
            yield partial(bouts.begin, state, bout)
        elif endings := list(bouts.end_practice(state, pair)):
            yield from endings
        elif state.now >= bout.deadline:
            again = partial(rows.change, bout, called=state.now)
            yield again if deserted else partial(_no_show, state, bout)


def _scores(state: State) -> dict[int, Score]:
    decided = any(bout.winner_id for bout in state.bouts.values())
    gone = [pk for pk, entrant in state.entrants.items() if entrant.gone]
    return knockout.scores(bracket(state), gone) if decided else {}


KNOCKOUT = Kind(
    key="knockout",
    name="Knockout",
    blurb="A drawn bracket. Win and go on, or lose and cheer.",
    icon="crown",
    terms=("format", "clock", "games"),
    start=_draw,
    steps=_steps,
    is_over=lambda state: bool(bracket(state)[-1][0].winner),
    scores=_scores,
    award=_award,
    table=bracket,
)
