"""Values that the game would ignore, which are refused so that no form promises what is not so."""

from collections.abc import Callable
from typing import Any

from dragons.catalog.draft import Draft
from dragons.catalog.models.base import Boons
from dragons.catalog.tables import Table
from dragons.rules.combat.effect_checks import Complaints
from dragons.rules.heroes.gear import SLOT_OF
from dragons.rules.moves import ATTACKS


def _follows_a_tactic(monster: Any, draft: Draft) -> bool:
    regions = draft.rows["regions"].values()
    if monster.role == "dragon":
        placed = [each.master for each in draft.rows["adventures"].values()]
        placed += (room.monster for room in draft.rows["rooms"].values())
        return monster in placed or any(monster in (r.dragon, *r.monsters) for r in regions)
    return bool(monster.role != "master")


# For each table: some columns, the rows in which they matter, and why they do not in others.
RULES: dict[str, list[tuple[tuple[str, ...], Callable[[Any, Draft], bool], str]]] = {
    "moves": [
        (("status", "interrupts"), lambda m, _: m.stance in ATTACKS, "only an attack hits a foe"),
    ],
    "passives": [
        (("strength", "dexterity", "intelligence"), lambda *_: False, "a kit has no attributes"),
    ],
    "formats": [(("dealt",), lambda f, _: f.kits, "only kits have loadouts")],
    "monsters": [
        (
            ("enraged_moves", "tactic"),
            _follows_a_tactic,
            "the Dragon Master picks its moves himself, and no region lists it",
        ),
        (
            ("min_level", "max_level"),
            lambda m, _: m.role == "dragon",
            "only the Dragon Master's dragons are matched to a hero's level",
        ),
    ],
    "items": [
        (("damage", "grip", "kind"), lambda i, _: i.type == "weapon", "it is not a weapon"),
        (("style",), lambda i, _: i.type == "clothes", "clerks judge only clothes"),
        (("heals", "restores"), lambda i, _: i.type == "potion", "only a potion is drunk"),
        (("teaches",), lambda i, _: i.type == "scroll", "only a scroll is read"),
        (
            ("durability",),
            lambda i, _: i.type in SLOT_OF and i.type != "clothes",
            "only weapons and armor wear out",
        ),
        (Boons.bonus_fields, lambda i, _: i.type in SLOT_OF, "it cannot be worn"),
        (
            ("effects",),
            lambda i, _: i.type in SLOT_OF or i.type == "potion",
            "it is neither worn nor drunk",
        ),
    ],
}


def complaints(table: Table, row: Any, draft: Draft) -> Complaints:
    """For each value of the row that is not the default and would do nothing."""
    for columns, matter, reason in RULES.get(table.name, ()):
        for column in () if matter(row, draft) else columns:
            if getattr(row, column) != table.defaults[column]:
                yield column, f"would ignore its “{column.replace('_', ' ')}”, because {reason}."
