"""Play duels between two classes, or a class and a monster."""

from argparse import ArgumentParser, Namespace

from dragons.rules.content import Catalog
from dragons.rules.simulate import duels
from dragons.workshop.simulations import arguments, sides
from dragons.workshop.simulations.output import Findings, table, working


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help=sides.HELP)
    parser.add_argument("b", metavar="B", help="the other side, likewise")
    sides.add_arguments(parser)
    arguments.add_count(parser, "--battles", 2000)


def run(options: Namespace, catalog: Catalog) -> Findings:
    (a, b), format_name = sides.sides_for([options.a, options.b], options, catalog)
    with working("Duelling", options.battles) as (executor, progress):
        report = duels.simulate(a, b, options.battles, options.seed, executor, progress)
    first, second = (f"{side.fighter.name} ({side.policy})" for side in (a, b))
    title = f"{report.battles:,} {format_name} duels, median {report.median_rounds:g} rounds"
    results = table("Winner", "Share", "95% margin", title=title)
    results.add_row(first, f"{report.a_wins:.1%}", f"±{report.a_margin:.1%}")
    results.add_row(second, f"{report.b_wins:.1%}", f"±{report.b_margin:.1%}")
    results.add_row("A draw", f"{report.draws:.1%}")
    tables = [results]
    for name, shares in ((first, report.a_moves), (second, report.b_moves)):
        tables.append(table(name, "Picked"))
        for move, share in shares.items():
            tables[-1].add_row(move, f"{share:.1%}")
    return report, tables
