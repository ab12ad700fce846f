"""The sides of a simulated duel, as the command line names them."""

import re
from argparse import ArgumentParser, Namespace
from random import Random

from django.core.management import CommandError
from msgspec.structs import replace

from dragons.rules.combat.fight import Fighter
from dragons.rules.combat.fighters import duelling_dragon, hero_fighter
from dragons.rules.content import Catalog, Format, HeroClass, Loadout, Monster, offered
from dragons.rules.heroes import loadouts
from dragons.rules.simulate import ratings
from dragons.rules.simulate.duels import POLICIES, Side, bearer
from dragons.workshop.simulations.arguments import HIGHEST_LEVEL, named, whole
from dragons.workshop.simulations.careers import CAREERS, veterans

HELP = f"a class, a monster, a loadout or “any”, and a policy ({', '.join(POLICIES)}): warrior:best"

HANDS = 200  # Random loadouts, for a side's duels to draw on.
ANY = Loadout(name="any", kit_id=0)

Row = HeroClass | Monster | Loadout
Entrant = tuple[Row, str]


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
    if re.fullmatch(loadouts.CODE, name):
        return loadouts.decoded(name, name), policy.casefold()
    rows: list[Row] = [ANY, *catalog.classes.values()]
    for table in (catalog.monsters, catalog.loadouts):
        taken = {row.name.casefold() for row in rows}
        rows += (row for row in table.values() if row.name.casefold() not in taken)
    return named("class, monster or loadout", name, rows), policy.casefold()


def _hands(row: HeroClass | Loadout, dealt: bool, catalog: Catalog, seed: int) -> list[Loadout]:
    if dealt or row is ANY:
        random, draw = Random(f"hands:{seed}"), loadouts.dealt if dealt else ratings.at_random
        kits = random.choices(loadouts.kits_in(catalog), k=HANDS)
        return [replace(draw(kit, random), name="A random loadout") for kit in kits]
    if isinstance(row, Loadout):
        kit = catalog.kits.get(row.kit_id)
        if flaw := loadouts.flaw(row, kit) if kit else "There is no such kit.":
            raise CommandError(f"“{row.name}” is not a sound loadout. {flaw}")
        return [row]
    kit = next((each for each in offered(catalog.kits) if each.hero_class_id == row.id), None)
    if kit is None:
        raise CommandError(f"The {row.name} has no kit.")
    return [replace(loadouts.default(kit), name=row.name)]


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

    def fighters(row: Row) -> list[Fighter]:
        factor = duel_format.health_factor if duel_format else 1
        if isinstance(row, Monster):
            return [duelling_dragon(row)]
        if duel_format and duel_format.kits:
            hands = _hands(row, duel_format.dealt, catalog, options.seed)
            return [bearer(hand, catalog, factor) for hand in hands]
        if isinstance(row, Loadout):
            raise CommandError(f"“{row.name}” is a loadout, so it needs a --format with kits.")
        heroes = veterans(row, options.level, catalog, options.seed, count)
        return [hero_fighter(hero, 0, factor) for hero in heroes]

    def side(row: Row, policy: str) -> Side:
        first, *peers = fighters(row)
        dealt = bool(duel_format and duel_format.dealt) and not isinstance(row, Monster)
        return Side(first, policy, tuple(peers), dealt)

    return [side(*entrant) for entrant in entrants], duel_format.name if duel_format else "Practice"
