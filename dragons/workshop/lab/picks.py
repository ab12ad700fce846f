"""Which relics, moves and events are too strong, too weak, or never taken by a careful player."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from statistics import fmean, median

from msgspec.structs import replace

from dragons.rules.content import Catalog, HeroClass, offered
from dragons.rules.dungeon import room_events
from dragons.rules.dungeon.journey import Journey, Meeting
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes import relics
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.vitals import rested
from dragons.rules.simulate import careful_worth
from dragons.rules.simulate.careful_builds import Bouts
from dragons.workshop.lab import trials
from dragons.workshop.lab.matchmaker import MOST_CLASSES
from dragons.workshop.lab.measuring import Bench
from dragons.workshop.lab.overview import MOST_ROWS, learnable

DEPTHS = (6, 16)
STRONG, WEAK = 3, 0.3  # Times the median gain of its kind.
NOTHING = 0.002

Gains = Iterator[tuple[str, int, str, float]]  # The model's name, a row's id and name, a gain.


@dataclass(frozen=True)
class Verdict:
    model: str
    id: int
    name: str
    gain: float  # On average, among the heroes who were offered it.
    word: str  # Empty if there is nothing to say against it.


def _relics(hero: Hero, bouts: Bouts, catalog: Catalog) -> Gains:
    """One that feeds a build counts for the more of what it adds alone, and to that build."""
    plain = replace(hero, relics=())
    pool, alone = relics.pool(plain, catalog, "elite", "dragon")[:MOST_ROWS], bouts.cost(plain)
    for relic in pool:
        gain = alone - bouts.cost(relics.gain(plain, relic))
        if relic.build:
            kin = [each for each in pool if each.build == relic.build and each != relic]
            built = replace(plain, relics=tuple(kin))
            gain = max(gain, bouts.cost(built) - bouts.cost(relics.gain(built, relic)))
        yield "relic", relic.id, relic.name, gain


def _moves(hero: Hero, bouts: Bouts, catalog: Catalog) -> Gains:
    plain = replace(hero, perks=(), spells=(), upgrades=(), shelved=())
    without = bouts.cost(plain)
    for move in learnable(hero.hero_class, catalog)[:MOST_ROWS]:
        yield "move", move.id, move.name, without - bouts.cost(replace(plain, spells=(move,)))


def _events(hero: Hero, depth: int, catalog: Catalog) -> Gains:
    """An event is worth its best choice."""
    route = Route("lab", Journey(), catalog)
    for event in offered(catalog.events)[:MOST_ROWS]:
        route.journey = Journey(meeting=Meeting(event.id))
        options = room_events.options(route, depth, hero)
        if choices := [option.choice for option in options if not option.obstacle]:
            gains = careful_worth.gains(route.catalog, depth, hero, choices)
            yield "event", event.id, event.name, max(0, *gains)


def _gains(catalog: Catalog, hero_class: HeroClass) -> list[tuple[str, int, str, float]]:
    career, found = trials.career(catalog, max(DEPTHS), hero_class), []
    for depth in DEPTHS:
        hero = rested(career[depth - 1], 75)
        bouts = Bouts(hero)
        found += [*_relics(hero, bouts, catalog), *_moves(hero, bouts, catalog)]
        found += _events(hero, depth, catalog)
    return found


def verdicts(catalog: Catalog, bench: Bench) -> list[Verdict]:
    """By kind, the strongest first."""
    rows: dict[tuple[str, int, str], list[float]] = defaultdict(list)
    usual: dict[str, list[float]] = defaultdict(list)
    for found in bench.each(partial(_gains, catalog), offered(catalog.classes)[:MOST_CLASSES]):
        for model, row_id, name, gain in found:
            rows[model, row_id, name].append(gain)
    for (model, _, _), gains in rows.items():
        usual[model] += [fmean(gains)] * (max(gains) > NOTHING)

    def word(model: str, gains: list[float]) -> str:
        if max(gains) <= NOTHING:
            return "never taken"
        middle, gain = median(usual[model]), fmean(gains)
        return "too strong" if gain > STRONG * middle else "too weak" * (gain < WEAK * middle)

    judged = (Verdict(*row, fmean(gains), word(row[0], gains)) for row, gains in rows.items())
    return sorted(judged, key=lambda verdict: (verdict.model, -verdict.gain))
