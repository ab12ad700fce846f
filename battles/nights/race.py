"""A race: everyone runs the same course, once, until they fall or win, or the time is up."""

import secrets
from collections.abc import Iterator
from functools import partial

from battles import finisher
from battles.models import Entrant
from battles.nights.kind import Kind
from battles.nights.state import State, Step
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.store import LoadedHero
from dragons.rules.dungeon import terms
from dragons.rules.nights import race
from dragons.rules.nights.places import Score
from world import courses, runs
from world.models import Race, Run


def _fix_course(state: State) -> None:
    catalog = snapshot.current()
    adventure = terms.adventure_of(catalog, state.night.adventure)
    classes = terms.classes_for(adventure, catalog)
    fixed = courses.fixed(secrets.choice(classes)) | {"adventure": state.night.adventure}
    Race.objects.get_or_create(code=state.night.code, defaults=fixed)


def _set_out(state: State, entrant: Entrant) -> None:
    course = Race.objects.get(code=state.night.code)
    run = Run(player_id=entrant.player_id or 0, race=course)
    courses.enter(run, course, adventure_id=course.adventure)
    if state.is_away(entrant.player_id):
        state.tell(entrant, "The race has begun!")


def _halt(run: Run) -> None:
    """End a run where it stands. The lock keeps its hero from opening another door meanwhile."""
    if battle := store.own(run.player, run.pk, lock=True).battle_code:
        finisher.abandon(battle)
    loaded = LoadedHero(store.own(run.player, run.pk))
    if not loaded.row.died:
        runs.cut_short(loaded, run)
        loaded.save()


def _steps(state: State) -> Iterator[Step]:
    for pk, entrant in state.entrants.items():
        run, stopped = state.runs.get(pk), entrant.gone or state.time_is_up
        if not (run or stopped):
            yield partial(_set_out, state, entrant)
        elif run and stopped and not run.ended:
            yield partial(_halt, run)


def _stop(state: State) -> None:
    for run in state.runs.values():
        if not run.ended:
            _halt(run)


def _is_over(state: State) -> bool:
    all_ran = state.time_is_up or all(entrant.pk in state.runs for entrant in state.staying)
    return all_ran and all(run.ended for run in state.runs.values())


def _scores(state: State) -> dict[int, Score]:
    return {
        pk: race.score(
            run.depth, run.kills, run.ended.timestamp() if run.crown and run.ended else None
        )
        for pk, run in state.runs.items()
    }


def _way_on(state: State, entrant: int) -> str:
    run = state.runs.get(entrant)
    return run.get_absolute_url() if run and not run.ended else ""


RACE = Kind(
    key="race",
    name="Race",
    blurb="The same fresh hero and the same dungeon for all. The deepest wins.",
    icon="dungeon",
    terms=("adventure", "minutes"),
    start=_fix_course,
    steps=_steps,
    is_over=_is_over,
    scores=_scores,
    table=lambda state: state.runs,
    battles=lambda state: [r.hero.battle_code for r in state.runs.values() if r.hero.battle_code],
    way_on=_way_on,
    stop=_stop,
)
