"""Holding game nights against their battles, and against what their players were shown."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from battles.match import Match
from battles.models import Bout, Entrant, Night
from battles.nights import director
from battles.nights.state import State
from battles.records import Record
from benchmarks.chaos.observations import Observations
from dragons.rules.nights import timed
from dragons.rules.nights.places import places
from world.models import Run

LOSSES: dict[str, Callable[[], object]] = {
    "a match made twice": lambda: Bout.objects.filter(result="won").update(fought=[]),
    "a night's points lost": lambda: Entrant.objects.update(tally=[]),
    "a place changed": lambda: Entrant.objects.filter(place=1).update(place=2),
}


def faults(
    observed: Observations, matches: Mapping[str, Match], records: Mapping[str, Record]
) -> Iterator[str]:
    claimed, placed = Counter[tuple[str, str]](), dict[tuple[str, str], int | None]()
    for state in map(State, Night.objects.exclude(started=None)):
        if not state.night.ended or state.open_bouts:
            yield f"{state.night} has not ended."
        for bout in state.bouts.values():
            claimed.update((state.page, code) for code in bout.fought)
            if bout.result == "won" and bout.fought and (last := records.get(bout.fought[-1])):
                won = matches[bout.fought[-1]].setup.series.outcome(last.outcome)
                if not won or won.winner != bout.pair.index(bout.winner_id or 0):
                    yield f"{bout} of {state.page} went to someone who did not win it."
        yield from _scores(state)
        placed |= {(state.page, each.name): each.place for each in state.entrants.values()}
    fought = {(match.setup.night, code) for code, match in matches.items() if match.setup.night}
    for page, code in sorted(fought | observed.called | set(claimed)):
        if claimed[page, code] != 1 or (page, code) not in fought:
            yield f"Battle {code} is in {claimed[page, code]} bouts of {page}."
    for (page, name), place in observed.places.items():
        if placed.get((page, name)) != place:
            yield f"{name} was shown another place at {page}: {place}."


def _scores(state: State) -> Iterator[str]:
    night, entrants = state.night, state.entrants
    if night.draw and len(state.bouts) != len(night.draw) - 1:
        yield f"{night} has {len(state.bouts)} bouts for {len(night.draw)} players."
    racers = Counter(Run.objects.filter(race=night.code).values_list("player", flat=True))
    if racers and racers != Counter(state.by_player.keys()):
        yield f"The racers of {night} do not have one run each."
    if director.kind_of(night).pauses:
        table = dict.fromkeys(entrants, timed.Tally())
        for bout in (bout for _, bout in sorted(state.bouts.items()) if bout.result != "void"):
            for pk, foe in (bout.pair, bout.pair[::-1]):
                table[pk] = timed.after(table[pk], foe, bout.winner_id or 0, 0)
        for pk, entrant in entrants.items():
            if timed.Tally(*entrant.tally)._replace(last_result=0) != table[pk]:
                yield f"{entrant}'s points at {night} are not those of their bouts."
    if director.ranking(state) != places(director.kind_of(night).scores(state)):
        yield f"The places of {night} are not those of its scores."
