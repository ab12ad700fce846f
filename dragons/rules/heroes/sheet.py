"""A hero's statistics: base, modifiers and total."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.content import Bonuses, HeroClass, Item, Perk, Relic
from dragons.rules.heroes.hero import Attribute, Hero
from dragons.rules.heroes.levels import TENTHS, level_for
from dragons.rules.moves import Kind

HEALTH_PER_LEVEL = 12
MANA_PER_LEVEL = 6
BARE_WEAPON = 1
DRIVEN_BY: dict[Kind, Attribute] = {
    "melee": "strength",
    "ranged": "dexterity",
    "fire": "intelligence",
    "ice": "intelligence",
    "lightning": "intelligence",
}


class Line(Struct, frozen=True):
    """One statistic, with the name and amount of everything that changes it."""

    base: float
    modifiers: tuple[tuple[str, float], ...] = ()
    floor: int = 0

    @property
    def total(self) -> float:
        total = self.base
        for _, amount in self.modifiers:
            total += amount
        return total if total > self.floor else self.floor


def base_health(level: int, strength: float) -> float:
    return HEALTH_PER_LEVEL * level + strength


def base_mana(level: int, intelligence: float) -> float:
    return MANA_PER_LEVEL * level + intelligence


def class_health(hero_class: HeroClass) -> float:
    """Whatever makes a new hero's health equal the catalog's."""
    level = level_for(hero_class.base_exp * TENTHS)
    return hero_class.hp - base_health(level, hero_class.strength)


def weapon_damage(worn: Iterable[Item], kind: Kind) -> float:
    weapons = [item for item in worn if item.type == "weapon" and item.kind == kind]
    return sum(weapon.damage for weapon in weapons) if weapons else BARE_WEAPON


def sheet_for(hero: Hero) -> Mapping[str, Line]:
    """A line for each field of `Bonuses`."""
    worn = tuple([owned.item for owned in hero.items if owned.slot])
    spent = hero.strength, hero.dexterity, hero.intelligence
    return _sheet(hero.hero_class, hero.level, spent, worn, hero.perks + hero.relics)


@lru_cache(maxsize=2048)
def _sheet(
    hero_class: HeroClass,
    level: int,
    spent: tuple[int, int, int],
    worn: tuple[Item, ...],
    picks: tuple[Perk | Relic, ...],
) -> Mapping[str, Line]:
    """Most rules ask for it, and few actions change it."""
    added: dict[str, tuple[tuple[str, float], ...]] = dict.fromkeys(Bonuses.__struct_fields__, ())
    for source in worn + picks:
        for stat, amount in source.bonuses.listed():
            added[stat] += ((source.name, amount),)
    sheet = {stat: Line(0, modifiers) for stat, modifiers in added.items()}
    for stat, points in zip(get_args(Attribute), spent, strict=True):
        sheet[stat] = Line(getattr(hero_class, stat) + points, added[stat])
    health = ((hero_class.name, class_health(hero_class)), *added["health"])
    sheet["health"] = Line(base_health(level, sheet["strength"].total), health, floor=1)
    sheet["mana"] = Line(base_mana(level, sheet["intelligence"].total), added["mana"])
    sheet["speed"] = Line(hero_class.speed, added["speed"])
    for kind, attribute in DRIVEN_BY.items():
        base = weapon_damage(worn, kind) * sheet[attribute].total
        sheet[kind] = Line(base, tuple((name, base * share / 100) for name, share in added[kind]))
    return sheet


def limits_of(hero: Hero) -> tuple[int, int]:
    """Full health and full mana."""
    sheet = sheet_for(hero)
    return int(sheet["health"].total), int(sheet["mana"].total)


def new_hero(name: str, hero_class: HeroClass) -> Hero:
    hero = Hero(name=name, hero_class=hero_class, experience=hero_class.base_exp * TENTHS)
    health, mana = limits_of(hero)
    return replace(hero, health=health, mana=mana)
