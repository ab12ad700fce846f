"""One edited row beside today's: the same fights, with the same dice, under both catalogs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from dragons.rules.content import Catalog
from dragons.rules.dungeon import terms
from dragons.workshop.lab import homes, matchups, measuring
from dragons.workshop.lab.matchmaker import Careers, Matchmaker, Matchup
from dragons.workshop.lab.measuring import Bench, Estimate, Sample
from dragons.workshop.lab.trials import DEPTH, HEALTH_LOST, KILLER, ROUNDS, WINS

MOST_MATCHUPS = 6
MOST_KILLERS = 6
MEASURES = (WINS, ROUNDS, HEALTH_LOST, DEPTH)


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
    """A matchup that was too slow to play has no readings."""

    label: str
    count: int
    readings: dict[str, Reading]
    # Whether the edit took part. With the same dice, fights that it does not reach end alike.
    exercised: bool
    samples: list[Sample]  # As typed.


@dataclass(frozen=True)
class Deaths:
    """The runs that ended in rooms led by one monster, and between which depths."""

    killer: str
    first: int
    last: int
    share: Estimate


def deaths(samples: list[Sample], catalog: Catalog) -> list[Deaths]:
    """The deadliest first, of those samples that are whole runs."""
    runs, depths = [sample for sample in samples if KILLER in sample], defaultdict(list)
    for run in runs:
        depths[run[KILLER]].append(int(run[DEPTH]))
    return [
        Deaths(
            catalog.monsters[int(killer)].name,
            min(depths[killer]),
            max(depths[killer]),
            measuring.share([run[KILLER] == killer for run in runs]),
        )
        for killer in sorted(filter(None, depths), key=lambda pk: -len(depths[pk]))[:MOST_KILLERS]
    ]


def estimate(measure: str, samples: list[Sample]) -> Estimate:
    values = [sample[measure] for sample in samples]
    return measuring.share(values) if measure == WINS else measuring.mean(values)


def _comparison(label: str, samples: list[list[Sample]]) -> Comparison:
    if not samples:
        return Comparison(label, 0, {}, exercised=False, samples=[])
    typed, *today = samples
    readings = {
        m: Reading(m, *(estimate(m, each) for each in samples)) for m in MEASURES if m in typed[0]
    }
    return Comparison(label, len(typed), readings, exercised=today != [typed], samples=typed)


def compare(
    table: str, row_id: int, today: Catalog, typed: Catalog, seconds: float, bench: Bench
) -> list[Comparison]:
    playable = True
    if home := homes.home_of(table, row_id, typed):
        was, typed = today.adventures.get(home.id), terms.with_only(home, typed)
        playable = bool(was and was.regions)
        today = terms.with_only(was, today) if was and playable else typed
    careers = Careers(today, bench)

    def under(catalog: Catalog) -> Iterator[Matchup]:
        return matchups.of_row(Matchmaker(catalog, careers, typed), table, row_id)

    edited, unedited = list(islice(under(typed), MOST_MATCHUPS)), under(today) if playable else ()
    before = {each.key: [each.trial] for each in unedited}
    results = bench.measure([[each.trial, *before.get(each.key, ())] for each in edited], seconds)
    return [_comparison(m.label, samples) for m, samples in zip(edited, results, strict=True)]
