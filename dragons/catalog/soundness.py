"""What would break the game although every field is within its range.

An import makes its change in a draft, and the admin's forms and actions make theirs in a
transaction. Each asks here what it has broken, and is dropped if the answer is anything at all.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.db import transaction

from dragons.catalog import pointless, story_checks, values
from dragons.catalog.draft import Draft
from dragons.catalog.limits import MAX_ENTRIES, MAX_PICTURES, MAX_ROWS
from dragons.catalog.models import Revision
from dragons.catalog.models.base import FOLDER, shipped
from dragons.catalog.tables import TABLE_OF, TABLES, Table
from dragons.rules import content
from dragons.rules.combat import effect_checks
from dragons.rules.combat.fighters import drink
from dragons.rules.content import Catalog
from dragons.rules.moves import ATTACKS, MAX_GUARD, Move

Complaints = Iterator[tuple[str, str]]  # (column, what is wrong)


@dataclass(frozen=True)
class Flaw:
    """A flaw of one row, or of a whole table. `causes` are the (table, id) that it relies on."""

    table: str
    column: str
    message: str
    row_id: int | None = None
    name: str = field(default="", compare=False)
    causes: tuple[tuple[str, int], ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        if self.row_id is None:
            return self.message
        return f"The {TABLES[self.table].model._meta.verbose_name} “{self.name}” {self.message}"


class Unsound(Exception):
    def __init__(self, flaws: list[Flaw]) -> None:
        self.flaws = flaws
        super().__init__(" ".join(map(str, flaws)))


def _move(move: Move) -> Complaints:
    if move.stance == "guard" and move.power > MAX_GUARD:
        yield "power", f"is a guard, and a guard blocks {MAX_GUARD}% at most."
    if not move.power and not (move.stance == "heal" and move.effects):
        yield "power", "needs some power. Only a heal that lists effects can do without."
    yield from effect_checks.of_move(move)


def _repertoire(column: str, moves: tuple[Move, ...], mana: int = 0) -> Complaints:
    attacks = [move for move in moves if move.stance in ATTACKS]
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
    if len(set(kit.passives)) < len(kit.passives):
        yield "passives", "lists a passive twice."


def _passive(passive: content.Passive) -> Complaints:
    if not passive.effects and passive.bonuses == content.Bonuses():
        yield "effects", "does nothing. Let it list an effect or add a bonus."
    yield from effect_checks.of_list(passive.effects)


def _monster(monster: content.Monster) -> Complaints:
    for column in ("moves", "enraged_moves") if monster.enraged_moves else ("moves",):
        moves = getattr(monster, column)
        yield from _repertoire(column, moves, mana=max((m.mana for m in moves), default=0))
    if monster.max_level is not None and monster.max_level < monster.min_level:
        yield "max_level", "has a max level below its min level."
    yield from effect_checks.of_list(monster.effects, can_rage=bool(monster.enraged_moves))


def _perk(perk: content.Perk) -> Complaints:
    if not (perk.teaches or perk.effects) and perk.bonuses == content.Bonuses():
        yield "teaches", "gives nothing. Let it teach a move, add a bonus or list an effect."
    yield from effect_checks.of_list(perk.effects)


def _relic(relic: content.Relic) -> Complaints:
    outside_fights = relic.style or relic.capacity or relic.disguises
    if not (relic.effects or outside_fights) and relic.bonuses == content.Bonuses():
        yield "effects", "does nothing. Let it list an effect or add a bonus."
    for curse in relic.curses:
        if curse.found != "curse" or relic.found == "curse":
            yield "curses", f"lists “{curse.name}”. Only a curse can be the price of a relic."
    yield from effect_checks.of_list(relic.effects)


def _trait(trait: content.Trait) -> Complaints:
    if not trait.effects:
        yield "effects", "needs an effect that is not retired."
    yield from effect_checks.of_list(trait.effects)


def _upgrade(upgrade: content.Upgrade) -> Complaints:
    if upgrade == content.Upgrade(id=upgrade.id, name=upgrade.name, build=upgrade.build):
        yield "power", "changes nothing. Give it a number, a status or an effect."


def _upgraded(move: Move, catalog: Catalog) -> Complaints:
    """What an upgrade would spoil in a move that lists it."""
    for upgrade in (catalog.upgrades[pk] for pk in catalog.upgrades_of.get(move.id, ())):
        why = [complaint for _, complaint in set(_move(upgrade.of(move))) - set(_move(move))]
        if (upgrade.status or upgrade.interrupts) and not move.attacks:
            why.append("is no attack, so can neither leave a status nor interrupt.")
        for complaint in why:
            yield "upgrades", f"cannot be made “{upgrade.name}”: it {complaint}"


def _item(item: content.Item) -> Complaints:
    if item.type == "weapon" and not item.damage:
        yield "damage", "is a weapon, so it needs some damage."
    if item.type == "potion" and not (item.heals or item.restores or item.effects):
        yield "heals", "is a potion, so it must heal or restore something, or list an effect."
    if item.type == "scroll" and not item.teaches:
        yield "teaches", "is a scroll, so it needs a spell to teach."
    if item.type == "potion":
        yield from effect_checks.of_move(drink(item))
    yield from effect_checks.of_list(item.effects)


def _region(region: content.Region) -> Complaints:
    if not region.monsters:
        yield "monsters", "needs a monster that is not retired."
    for column, listed in (("monsters", region.monsters), ("dragon", (region.dragon,))):
        if any(monster.role == "master" for monster in listed):
            yield column, "cannot list a master, who fights alone after the last region."
    if region.dragon.retired:
        yield "dragon", "needs a dragon that is not retired."


ROW_RULES: dict[str, Callable[[Any], Complaints]] = {
    "statuses": effect_checks.of_status,
    "effects": story_checks.effect,
    "moves": _move,
    "classes": _class,
    "passives": _passive,
    "kits": _kit,
    "perks": _perk,
    "relics": _relic,
    "traits": _trait,
    "upgrades": _upgrade,
    "items": _item,
    "monsters": _monster,
    "regions": _region,
    "events": story_checks.event,
    "choices": story_checks.choice,
    "difficulties": story_checks.rule,
    "twists": story_checks.rule,
    "achievements": story_checks.achievement,
}


# What the game needs one of: its table, its role if it has one, and what it is for.
ESSENTIALS = (
    ("classes", None, "class, for new heroes"),
    ("formats", None, "format, for duels"),
    ("regions", None, "region, for the dungeon, that belongs to no adventure"),
    ("clerks", None, "clerk, for the dungeon's shops, who belongs to no adventure"),
    ("pacing", None, "row of pacing, for the dungeon"),
    ("monsters", "dragon", "dragon, for the Dragon Master"),
    ("monsters", "elder", "elder, for raids"),
)


def _relied_on(table: Table, row: Any) -> Iterator[tuple[str, int]]:
    for column, model in table.references.items():
        named = getattr(row, column)
        for target in filter(None, named if isinstance(named, list) else [named]):
            yield TABLE_OF[model].name, target.pk


def _given_by(status: Any) -> list[Any]:
    gifts = (e.status for e in status.effects if e.action == "give" and not e.retired)
    return [given for given in gifts if given not in (None, status)]


def _named_statuses(table: Table, row: Any) -> Complaints:
    for column in ("status", "condition_status"):
        if (status := getattr(row, column, None)) and status.retired:
            yield column, f"names the status “{status}”, which is retired."
    for second in _given_by(row) if table.name == "statuses" else ():
        for third in _given_by(second):
            why = "A status that another gives cannot give a third."
            yield "effects", f"gives “{second}”, which gives “{third}”. {why}"


def _art(row: Any, drawn: list[str]) -> Complaints:
    if row.upload_name and not row.upload:
        yield "art", f"needs the picture “{row.upload_name}”. Upload it, or import its file too."
    elif not row.upload_name and row.art not in drawn:
        yield "art", f"needs one of these pictures: {', '.join(drawn)}, or {FOLDER}NAME for yours."


def _row_flaws(table: Table, draft: Draft, catalog: Catalog) -> Iterator[Flaw]:
    group = getattr(table.model, "art_group", "")
    drawn = shipped(group) if group else []
    for row in draft.rows[table.name].values():
        complaints: list[tuple[str, str]] = []
        if not row.retired or table.name == "classes":  # Heroes of a retired class still fight.
            if rule := ROW_RULES.get(table.name):
                complaints += rule(getattr(catalog, table.name)[row.pk])
            if table.name == "moves":
                complaints += _upgraded(catalog.moves[row.pk], catalog)
            complaints += pointless.complaints(table.name, row, draft)
            complaints += _named_statuses(table, row)
            complaints += story_checks.in_its_adventure(table, row, catalog)
        if group and row.art:
            complaints += _art(row, drawn)
        for listing in table.listings:
            if len(getattr(row, listing.column)) > listing.most:
                complaints.append((listing.column, f"can list at most {listing.most}."))
        for column, message in complaints:
            yield Flaw(table.name, column, message, row.pk, row.name, (*_relied_on(table, row),))


def _whole_flaws(draft: Draft) -> Iterator[Flaw]:
    for table, role, what in ESSENTIALS:
        rows = draft.rows[table].values()
        common = (row for row in rows if not (row.retired or getattr(row, "adventure", None)))
        if not any(getattr(row, "role", None) == role for row in common):
            causes = tuple((table, row.pk) for row in sorted(rows, key=lambda r: not r.retired))
            yield Flaw(table, "", f"The game needs at least one {what}.", causes=causes)
    if sum(map(len, draft.rows.values())) > MAX_ROWS:
        yield Flaw("", "", f"The catalog holds at most {MAX_ROWS:,} rows.")
    if len(draft.rows["pictures"]) > MAX_PICTURES:
        yield Flaw("", "", f"A world holds at most {MAX_PICTURES} pictures. Delete some first.")
    lists = (
        getattr(row, listing.column)
        for name, table in TABLES.items()
        for listing in table.listings
        for row in draft.rows[name].values()
    )
    if sum(map(len, lists)) > MAX_ENTRIES:
        yield Flaw("", "", f"The catalog's lists hold at most {MAX_ENTRIES:,} entries in all.")


def flaws(draft: Draft, catalog: Catalog | None = None) -> list[Flaw]:
    catalog = catalog or values.build(draft)
    of_rows = (flaw for table in TABLES.values() for flaw in _row_flaws(table, draft, catalog))
    return [*of_rows, *_whole_flaws(draft)]


@lru_cache(maxsize=1)
def _flaws_at(revision: object) -> list[Flaw]:
    return flaws(Draft())


def stored_flaws() -> list[Flaw]:
    return _flaws_at(Revision.current())


def check(known: Collection[Flaw], draft: Draft) -> Catalog:
    """The draft's catalog, or `Unsound` if it has a new flaw. An old one blocks no other edit."""
    catalog, old = values.build(draft), set(known)
    if found := [flaw for flaw in flaws(draft, catalog) if flaw not in old]:
        raise Unsound(found)
    return catalog


@contextmanager
def kept() -> Iterator[None]:
    """A transaction that raises `Unsound` and leaves nothing behind if it breaks the game."""
    with transaction.atomic():
        Revision.lock()
        known = stored_flaws()
        yield
        check(known, Draft())
