"""What would break the game although every field is within its range.

The admin's forms, its actions and the imports all make their change, ask here what it has broken,
and roll it back if the answer is anything at all.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from dragons.catalog import snapshot
from dragons.catalog.models.base import pictures
from dragons.catalog.tables import TABLES
from dragons.rules import content
from dragons.rules.content import Catalog, offered
from dragons.rules.moves import ATTACKS, Move

MAX_GUARD = 90
Complaints = Iterator[tuple[str, str]]  # (column, what is wrong)


@dataclass(frozen=True)
class Flaw:
    """A flaw of one row, or of a whole table. `causes` are the (table, id) that it relied on."""

    table: str
    column: str
    message: str
    row_id: int | None = None
    name: str = ""
    causes: tuple[tuple[str, int], ...] = ()

    def __str__(self) -> str:
        if self.row_id is None:
            return self.message
        return f"The {TABLES[self.table].model._meta.verbose_name} “{self.name}” {self.message}"


class Unsound(Exception):
    def __init__(self, flaws: list[Flaw]) -> None:
        self.flaws = flaws
        super().__init__(" ".join(map(str, flaws)))


def _move(move: Move) -> Complaints:
    if move.effect == "guard" and move.power > MAX_GUARD:
        yield "power", f"is a guard, and a guard blocks {MAX_GUARD}% at most."


def _repertoire(column: str, moves: tuple[Move, ...], mana: int = 0) -> Complaints:
    attacks = [move for move in moves if move.effect in ATTACKS]
    if not attacks:
        yield column, f"needs an attack that is not retired among its {column.replace('_', ' ')}."
    elif all(move.mana > mana for move in attacks):
        yield column, "needs an attack that it can still pay for when its mana has run out."
    if len(set(moves)) < len(moves):
        yield column, "lists a move twice."


def _class(hero_class: content.HeroClass) -> Complaints:
    yield from _repertoire("moves", hero_class.moves)


def _kit(kit: content.Kit) -> Complaints:
    yield from _repertoire("moves", kit.moves, mana=kit.mana if kit.regain else 0)
    if any(move.mana > kit.mana for move in kit.moves):
        yield "mana", "has too little mana ever to use one of its moves."


def _monster(monster: content.Monster) -> Complaints:
    for column in ("moves", "enraged_moves") if monster.enraged_moves else ("moves",):
        moves = getattr(monster, column)
        yield from _repertoire(column, moves, mana=max((m.mana for m in moves), default=0))
    if monster.max_level is not None and monster.max_level < monster.min_level:
        yield "max_level", "has a max level below its min level."


def _perk(perk: content.Perk) -> Complaints:
    if not perk.teaches and perk.bonuses == content.Bonuses():
        yield "teaches", "gives nothing. Let it teach a move or add a bonus."


def _item(item: content.Item) -> Complaints:
    if item.type == "weapon" and not item.damage:
        yield "damage", "is a weapon, so it needs some damage."
    if item.type == "potion" and not (item.heals or item.restores):
        yield "heals", "is a potion, so it must heal or restore something."
    if item.type == "scroll" and not item.teaches:
        yield "teaches", "is a scroll, so it needs a spell to teach."
    if item.type == "clothes" and item.durability:
        yield "durability", "is clothing, which never wears, so its durability must be 0."


def _region(region: content.Region) -> Complaints:
    if not region.monsters:
        yield "monsters", "needs a monster that is not retired."
    if region.dragon.retired:
        yield "dragon", "needs a dragon that is not retired."


ROW_RULES: dict[str, Callable[[Any], Complaints]] = {
    "moves": _move,
    "classes": _class,
    "kits": _kit,
    "perks": _perk,
    "items": _item,
    "monsters": _monster,
    "regions": _region,
}


def _row_flaws(catalog: Catalog, table: str) -> Iterator[Flaw]:
    group = getattr(TABLES[table].model, "art_group", "")
    drawn = pictures(group) if group else []
    for row in getattr(catalog, table, {}).values():
        complaints: list[tuple[str, str]] = []
        # Heroes of a retired class still fight with it.
        if table in ROW_RULES and (table == "classes" or not getattr(row, "retired", False)):
            complaints += ROW_RULES[table](row)
        if group and row.look.art.partition("/")[2] not in drawn:
            complaints.append(("art", f"needs one of these pictures: {', '.join(drawn)}."))
        for column, message in complaints:
            yield Flaw(table, column, message, row.id, row.name)


def _essentials(catalog: Catalog) -> dict[tuple[str, str], Iterable[content.Entry]]:
    monsters = offered(catalog.monsters)
    return {
        ("classes", "class, for new heroes"): offered(catalog.classes),
        ("formats", "format, for duels"): offered(catalog.formats),
        ("regions", "region, for the dungeon"): offered(catalog.regions),
        ("clerks", "clerk, for the dungeon's shops"): offered(catalog.clerks),
        ("monsters", "dragon, for the Dragon Master"): [m for m in monsters if m.role == "dragon"],
        ("monsters", "elder, for raids"): [m for m in monsters if m.role == "elder"],
    }


def row_flaws(catalog: Catalog) -> list[Flaw]:
    return [flaw for table in TABLES if table != "pacing" for flaw in _row_flaws(catalog, table)]


def _relied_on(row: object) -> tuple[tuple[str, int], ...]:
    if isinstance(row, content.Region):
        return tuple(("monsters", monster.id) for monster in (row.dragon, *row.monsters))
    moves = getattr(row, "moves", ()) + getattr(row, "enraged_moves", ())
    return tuple(("moves", move.id) for move in moves)


def introduced(before: Catalog, after: Catalog) -> list[Flaw]:
    """What is wrong after a change and was not before, so that an old flaw blocks no other edit."""
    old = {replace(flaw, name="") for flaw in row_flaws(before)}
    flaws = [
        replace(flaw, causes=_relied_on(getattr(before, flaw.table).get(flaw.row_id)))
        for flaw in row_flaws(after)
        if replace(flaw, name="") not in old
    ]
    left = _essentials(after)
    for (table, what), rows in _essentials(before).items():
        if rows and not left[table, what]:
            causes = tuple((table, row.id) for row in rows)
            flaws.append(Flaw(table, "", f"The game needs at least one {what}.", causes=causes))
    return flaws


@contextmanager
def kept() -> Iterator[None]:
    """A transaction that raises `Unsound` and leaves nothing behind if it breaks the game."""
    with transaction.atomic():
        before = snapshot.current()
        yield
        if flaws := introduced(before, snapshot.current()):
            raise Unsound(flaws)
