"""Check the review's chances against how simulated duels ended."""

from argparse import ArgumentParser, Namespace

from dragons.rules.content import Catalog, offered
from dragons.rules.simulate import reviews
from dragons.workshop.simulations import arguments, sides
from dragons.workshop.simulations.output import Findings, table, working


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sides",
        nargs="*",
        metavar="SIDE",
        help=f"{sides.HELP}. Each duel draws two of them (default: every class, at its best)",
    )
    sides.add_arguments(parser)
    arguments.add_count(parser, "--battles", 1000)


def run(options: Namespace, catalog: Catalog) -> Findings:
    texts = options.sides or [f"{row.name}:best" for row in offered(catalog.classes)]
    entrants, format_name = sides.sides_for(texts, options, catalog)
    with working("Reviewing", options.battles) as (executor, progress):
        report = reviews.simulate(entrants, options.battles, options.seed, executor, progress)
    title = f"{report.battles:,} {format_name} duels, off by {report.mean_error:.1%} on average"
    bands = table("Favourite's chance", "Positions", "Called", "Won", title=title)
    for band in report.bands:
        figures = f"{band.positions:,}", f"{band.called:.1%}", f"{band.won:.1%}"
        bands.add_row(f"about {band.percent}%", *figures)
    return report, [bands]
