"""Search for the strongest Arena loadouts."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from typing import Any

from dragons.rules.content import Catalog
from dragons.rules.heroes.loadouts import kits_in
from dragons.rules.simulate import batches, search
from dragons.workshop.simulations import arguments
from dragons.workshop.simulations.output import Findings, table, working


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_count(parser, "--battles", 14_000, fewest=search.FEWEST)


def _shown(score: search.Score) -> str:
    return f"{score.value:.1%} ±{score.margin:.1%}"


def _row(one: search.Finalist) -> tuple[str, str]:
    return f"{one.kit}, {one.passive}: {', '.join(one.moves)}\n{one.code}", _shown(one.score)


def run(options: Namespace, catalog: Catalog) -> Findings:
    done = 0
    with working("Searching", options.battles) as (executor, progress):

        def each(work: Callable[[search.Bout], Any], bouts: Sequence[search.Bout]) -> list[Any]:
            nonlocal done
            results = []
            for result in executor.map(work, bouts, chunksize=batches.BATCH):
                results.append(result)
                progress(done := done + 1)
            return results

        report = search.Search(catalog, kits_in(catalog), options.battles, options.seed, each).run()
    title = f"The finalists, after {done:,} duels. One that scores {search.STRONG:.0%} is strong."
    finalists = table("Loadout", "Against the others", title=title)
    for one in report.finalists:
        finalists.add_row(*_row(one))
    rival = table("The rival, bred to beat the best", "Against the finalists")
    rival.add_row(*_row(report.rival))
    best = table("In fresh duels", "Score")
    best.add_row("The best, against the strong", _shown(report.best_against_strong))
    best.add_row("The rival, against the best", _shown(report.rival_against_best))
    title = f"Strong loadouts use {report.in_strong:.0%} of the moves and passives."
    unused = table("Left out", title=title)
    for name in report.unused or ["None"]:
        unused.add_row(name)
    return report, [finalists, rival, best, unused]
