"""Play whole runs of the dungeon, each until the hero wins or dies."""

from argparse import ArgumentParser, Namespace

from dragons.rules.combat.fight import MAX_SIDE
from dragons.rules.content import Catalog, Entry, HeroClass, offered
from dragons.rules.dungeon.terms import admit, adventure_of, new_journey, with_only
from dragons.rules.simulate import delves
from dragons.workshop.simulations import arguments
from dragons.workshop.simulations.output import Findings, table, working

KILLERS_SHOWN = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--adventure", help="a draft too; default: the first that is published")
    parser.add_argument("--class", dest="hero_class", metavar="CLASS", help="default: the first")
    parser.add_argument("--policy", choices=delves.POLICIES, default="careful")
    parser.add_argument(
        "--party",
        type=arguments.whole(1, MAX_SIDE),
        default=1,
        metavar="N",
        help="heroes in all: the first of --class, and the rest of any",
    )
    parser.add_argument("--difficulty", type=int, default=0, help="how many rules are added")
    parser.add_argument("--build", help="steer for this build of the class's, such as riposte")
    parser.add_argument(
        "--mirror", metavar="FORMAT", help="at each level, also duel an equal hero in this format"
    )
    arguments.add_count(parser, "--runs", 500)


def _build(name: str, hero_class: HeroClass, catalog: Catalog) -> str:
    relics = (r for r in offered(catalog.relics) if r.hero_class_id in (None, hero_class.id))
    builds = {relic.build: Entry(name=relic.build) for relic in relics if relic.build}
    return arguments.named("build", name, builds.values()).name


def run(options: Namespace, catalog: Catalog) -> Findings:
    if options.adventure:
        adventure = arguments.named("adventure", options.adventure, catalog.adventures.values())
        catalog = with_only(adventure, catalog)
    name = options.hero_class or offered(catalog.classes)[0].name
    hero_class = arguments.named("class", name, catalog.classes.values())
    admit(adventure_of(catalog), hero_class)
    mirror = options.mirror and arguments.named("format", options.mirror, catalog.formats.values())
    runs, policy = options.runs, options.policy
    build = _build(options.build, hero_class, catalog) if options.build else ""
    journey = new_journey(catalog, options.difficulty)  # Refuses one that there is not.
    plan = delves.Plan(
        hero_class, policy, options.difficulty, build, mirror=mirror or None, party=options.party
    )
    with working("Delving", runs) as (executor, progress):
        report = delves.simulate(plan, catalog, runs, options.seed, executor, progress)
    who = hero_class.name + (f" in a party of {plan.party}" if plan.party > 1 else "")
    medians = table("Median", "", title=f"{runs:,} runs of {policy} play as a {who}")
    medians.add_row("Picks that shape a build", f"{report.median_picks:g}")
    medians.add_row("Depth", f"{report.median_depth:g}")
    medians.add_row("Level at the end", f"{report.median_level:g}")
    medians.add_row("Rounds in a fight", f"{report.median_fight_rounds:g}")
    medians.add_row("Room of the first level gained", f"{report.median_first_level_room:g}")
    shares = table("Share", "")
    shares.add_row("Runs won", f"{report.wins:.1%} ±{report.margin:.1%}")
    shares.add_row("Later turns on a plain starting move", f"{report.starting_move_share:.1%}")
    shares.add_row("Junctions of one kind of door", f"{report.alike_doors:.1%}")
    for built, part in report.builds.items():
        shares.add_row(f"Runs built on {built}", f"{part:.1%}")
    regions = table("Region from depth", "Reached by")
    for depth in range(1, max(report.depths) + 1, journey.region_rooms):
        share = f"{report.reaching(depth):.1%}"
        regions.add_row(str(depth), share)
    killers = table("Died in a room led by", "Share")
    for killer, part in list(report.killers.items())[:KILLERS_SHOWN]:
        killers.add_row(killer, f"{part:.1%}")
    duels = table("Level", "Median rounds against an equal")
    for level, rounds in report.mirror_rounds.items():
        duels.add_row(str(level), f"{rounds:g}")
    return report, [medians, shares, regions, killers, *([duels] if mirror else [])]
