"""Play whole runs of the dungeon, each until the hero wins or dies."""

from argparse import ArgumentParser, Namespace

from dragons.rules.content import Catalog, offered
from dragons.rules.dungeon.rooms import REGION_ROOMS
from dragons.rules.simulate import delves
from dragons.workshop.simulations import asking
from dragons.workshop.simulations.showing import Findings, table, working

KILLERS_SHOWN = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--class", dest="hero_class", metavar="CLASS", help="default: the first")
    parser.add_argument("--policy", choices=delves.POLICIES, default="careful")
    parser.add_argument(
        "--mirror", metavar="FORMAT", help="at each level, also duel an equal hero in this format"
    )
    asking.add_count(parser, "--runs", 500)


def run(options: Namespace, catalog: Catalog) -> Findings:
    name = options.hero_class or offered(catalog.classes)[0].name
    hero_class = asking.named("class", name, catalog.classes.values())
    mirror = options.mirror and asking.named("format", options.mirror, catalog.formats.values())
    runs, policy = options.runs, options.policy
    with working("Delving", runs) as (executor, progress):
        report = delves.simulate(
            hero_class, policy, catalog, runs, options.seed, executor, progress, mirror or None
        )
    medians = table("Median", "", title=f"{runs:,} runs of {policy} play as a {hero_class.name}")
    medians.add_row("Depth", f"{report.median_depth:g}")
    medians.add_row("Level at the end", f"{report.median_level:g}")
    medians.add_row("Rounds in a fight", f"{report.median_fight_rounds:g}")
    medians.add_row("Room of the first level gained", f"{report.median_first_level_room:g}")
    regions = table("Region from depth", "Reached by")
    for depth in range(1, max(report.depths) + 1, REGION_ROOMS):
        share = f"{report.reaching(depth):.1%}"
        regions.add_row(str(depth), share)
    killers = table("Died in a room led by", "Share")
    for killer, part in list(report.killers.items())[:KILLERS_SHOWN]:
        killers.add_row(killer, f"{part:.1%}")
    duels = table("Level", "Median rounds against an equal")
    for level, rounds in report.mirror_rounds.items():
        duels.add_row(str(level), f"{rounds:g}")
    return report, [medians, regions, killers, *([duels] if mirror else [])]
