"""What would break one row that is in play. `story_checks` has events and adventures."""

from collections.abc import Callable
from typing import Any

from dragons.catalog import story_checks
from dragons.catalog.tables import Table
from dragons.rules import content
from dragons.rules.combat import effect_checks
from dragons.rules.combat.effect_checks import Complaints
from dragons.rules.combat.fighters import drink
from dragons.rules.content import Catalog
from dragons.rules.moves import MAX_GUARD, Move

# The columns whose row players are given or meet, so that it must not be retired.
IN_PLAY = {
    "effects": ("status", "condition_status"),
    "moves": ("status",),
    "upgrades": ("status",),
    "regions": ("dragon",),
    "adventures": ("master",),
    "rooms": ("event", "monster"),
    "choices": ("relic", "item", "sequel"),
    "difficulties": ("relic",),
    "twists": ("relic",),
}


def _move(move: Move) -> Complaints:
    if move.stance == "guard" and move.power > MAX_GUARD:
        yield "power", f"is a guard, and a guard blocks {MAX_GUARD}% at most."
    if not move.power and not (move.stance == "heal" and move.effects):
        yield "power", "needs some power. Only a heal that lists effects can do without."
    yield from effect_checks.of_move(move)


def _repertoire(column: str, moves: tuple[Move, ...], mana: int = 0) -> Complaints:
    attacks = [move for move in moves if move.attacks]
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


def _retired(table: Table, row: Any) -> Complaints:
    if table.name == "choices" and row.event.retired:
        return
    for column in IN_PLAY.get(table.name, ()):
        if (named := getattr(row, column)) and not named.in_play:
            why = "is retired" if named.retired else "teaches a retired move"
            yield column, f"names {named.mention}, which {why}."


def _given_by(status: Any) -> list[Any]:
    gifts = (e.status for e in status.effects if e.action == "give" and not e.retired)
    return [given for given in gifts if given not in (None, status)]


def _status_chain(status: Any) -> Complaints:
    for second in _given_by(status):
        for third in _given_by(second):
            why = "A status that another gives cannot give a third."
            yield "effects", f"gives “{second}”, which gives “{third}”. {why}"


def complaints(table: Table, row: Any, catalog: Catalog) -> Complaints:
    """Of a draft's row, in that draft's catalog."""
    if rule := ROW_RULES.get(table.name):
        yield from rule(getattr(catalog, table.name)[row.pk])
    if table.name == "moves":
        yield from _upgraded(catalog.moves[row.pk], catalog)
    if table.name == "statuses":
        yield from _status_chain(row)
    yield from _retired(table, row)
    yield from story_checks.in_its_adventure(table, row, catalog)
