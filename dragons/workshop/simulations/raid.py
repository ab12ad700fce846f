"""Play raids by parties of heroes of random classes."""

from argparse import ArgumentParser, Namespace

from django.core.management import CommandError

from dragons.rules.combat.fight import MAX_SIDE
from dragons.rules.content import Catalog, offered
from dragons.rules.raids import MIN_PARTY, elders
from dragons.rules.simulate import raids
from dragons.workshop.simulations import arguments
from dragons.workshop.simulations.careers import CAREERS, veterans
from dragons.workshop.simulations.output import Findings, table, working


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--size", type=arguments.whole(MIN_PARTY, MAX_SIDE), default=3, help="heroes (default: 3)"
    )
    parser.add_argument("--policy", type=str.casefold, choices=raids.POLICIES, default="cooperate")
    parser.add_argument("--elder", help="default: one at random for each raid")
    parser.add_argument(
        "--level",
        type=arguments.whole(1, arguments.HIGHEST_LEVEL),
        nargs="+",
        default=[None],
        help="each hero has one of these levels, and the gear usual by then (default: new heroes)",
    )
    arguments.add_count(parser, "--battles", 2000)


def run(options: Namespace, catalog: Catalog) -> Findings:
    if not (dragons := elders(catalog)):
        raise CommandError("The catalog has no elder to raid.")
    if options.elder is not None:
        dragons = [arguments.named("elder", options.elder, dragons)]
    count = max(1, min(CAREERS, options.battles) // len(options.level))
    roster = [
        hero
        for hero_class in offered(catalog.classes)
        for level in options.level
        for hero in veterans(hero_class, level, catalog, options.seed, count)
    ]
    plan = raids.Plan(roster, options.size, dragons, options.policy, any(options.level))
    with working("Raiding", options.battles) as (executor, progress):
        report = raids.simulate(plan, catalog, options.battles, options.seed, executor, progress)
    party = f"{plan.size} who {plan.policy}"
    title = f"{report.battles:,} raids by {party}, median {report.median_rounds:g} rounds"
    results = table("Elder", "Party wins", "95% margin", title=title)
    for name, share in report.wins_by_elder.items():
        results.add_row(name, f"{share:.1%}")
    results.add_row("All", f"{report.wins:.1%}", f"±{report.margin:.1%}")
    return report, [results]
