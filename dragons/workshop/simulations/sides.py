"""The sides of a simulated duel, as the command line names them."""

from argparse import ArgumentParser, Namespace

from django.core.management import CommandError

from dragons.rules.combat.fighters import duelling_dragon, duellist, hero_fighter
from dragons.rules.content import Catalog, Format, HeroClass, Monster, offered
from dragons.rules.simulate.duels import POLICIES, Side
from dragons.rules.simulate.veterans import CAREERS, veterans
from dragons.workshop.simulations.asking import HIGHEST_LEVEL, named, whole

HELP = f"a class or a monster, and a policy ({', '.join(POLICIES)}): warrior:best"

Entrant = tuple[HeroClass | Monster, str]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", help="default: the first format; against a monster, the hero as on the sheet"
    )
    parser.add_argument(
        "--level",
        type=whole(1, HIGHEST_LEVEL),
        help="heroes have the gear and picks of careful runs to this level (default: new heroes)",
    )


def _entrant(text: str, catalog: Catalog) -> Entrant:
    name, policy = text.rsplit(":", 1) if ":" in text else (text, "best")
    if policy.casefold() not in POLICIES:
        raise CommandError(f"There is no policy “{policy}”. Choose from: {', '.join(POLICIES)}.")
    rows: list[HeroClass | Monster] = [*catalog.classes.values()]
    taken = {row.name.casefold() for row in rows}
    rows += (row for row in catalog.monsters.values() if row.name.casefold() not in taken)
    return named("class or monster", name, rows), policy.casefold()


def sides_for(texts: list[str], options: Namespace, catalog: Catalog) -> tuple[list[Side], str]:
    """The sides, and the name of the format in which they meet."""
    entrants = [_entrant(text, catalog) for text in texts]
    duel_format: Format | None = None
    if options.format is not None:
        duel_format = named("format", options.format, catalog.formats.values())
    elif not any(isinstance(row, Monster) for row, _ in entrants):
        duel_format = offered(catalog.formats)[0]
    if duel_format and duel_format.kits and options.level:
        raise CommandError(
            f"{duel_format.name} kits are the same at any level. Name another --format."
        )

    count = min(CAREERS, options.battles)

    def side(row: HeroClass | Monster, policy: str) -> Side:
        if isinstance(row, Monster):
            return Side(duelling_dragon(row), policy)
        first, *peers = (
            duellist(hero, 0, duel_format, catalog) if duel_format else hero_fighter(hero)
            for hero in veterans(row, options.level, catalog, options.seed, count=count)
        )
        return Side(first, policy, tuple(peers))

    return [side(*entrant) for entrant in entrants], duel_format.name if duel_format else "Practice"
