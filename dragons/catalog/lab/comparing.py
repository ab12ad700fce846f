"""One edited row beside today's: the same fights, with the same dice, under both catalogs."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import islice

from dragons.catalog.lab import measuring
from dragons.catalog.lab.matchups import Careers, Matchup, Stage
from dragons.catalog.lab.measuring import Estimate, Sample
from dragons.catalog.lab.trials import DEPTH, HEALTH_LOST, ROUNDS, WINS
from dragons.rules.content import Catalog

MOST_MATCHUPS = 6
MEASURES = (WINS, ROUNDS, HEALTH_LOST, DEPTH)

# The matchups of each table that can be tried, from a stage, a row's id and the edited catalog.
MATCHUPS: dict[str, Callable[[Stage, int, Catalog], Iterator[Matchup]]] = {
    "moves": lambda stage, pk, typed: stage.moves(pk),
    "classes": lambda stage, pk, typed: stage.hero_classes(pk),
    "kits": lambda stage, pk, typed: stage.kits(pk),
    "perks": lambda stage, pk, typed: stage.perks(pk, typed.perks[pk].min_level),
    "items": lambda stage, pk, typed: stage.items(pk, typed.items[pk].min_depth),
    "monsters": lambda stage, pk, typed: stage.monsters(pk),
    "regions": lambda stage, pk, typed: stage.dungeon(),
    "pacing": lambda stage, pk, typed: stage.dungeon(),
}


@dataclass(frozen=True)
class Reading:
    measure: str
    typed: Estimate
    today: Estimate | None = None

    @property
    def is_share(self) -> bool:
        return self.measure in (WINS, HEALTH_LOST)

    @property
    def shift(self) -> str:
        """Up or down, if the edit did more than chance would."""
        if self.today is None or not self.typed.differs_from(self.today):
            return ""
        return "up" if self.typed.value > self.today.value else "down"


@dataclass(frozen=True)
class Comparison:
    label: str
    count: int
    readings: dict[str, Reading]


def estimate(measure: str, samples: list[Sample]) -> Estimate:
    values = [sample[measure] for sample in samples]
    return measuring.share(values) if measure == WINS else measuring.mean(values)


def compare(
    table: str, row_id: int, today: Catalog, typed: Catalog, seconds: float, executor: Executor
) -> list[Comparison]:
    careers, matchups = Careers(today, executor), MATCHUPS[table]
    edited = list(islice(matchups(Stage(typed, careers), row_id, typed), MOST_MATCHUPS))
    before = {each.key: [each.trial] for each in matchups(Stage(today, careers), row_id, typed)}
    groups = [[each.trial, *before.get(each.key, ())] for each in edited]
    return [
        Comparison(
            matchup.label,
            len(samples[0]),
            {m: Reading(m, *(estimate(m, each) for each in samples)) for m in samples[0][0]},
        )
        for matchup, samples in zip(
            edited, measuring.measure(groups, seconds, executor), strict=True
        )
    ]
