"""The catalog's tables as files name them, each after those that its single fields name."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dragons.catalog import models
from dragons.catalog.limits import MAX_EFFECTS, MAX_LENT, MAX_LISTED, MAX_UPGRADES
from dragons.catalog.models.base import tidy

STRAIGHT = str.maketrans("\u2018’“”–—", "''\"\"--")  # A spreadsheet curls them as one types.


def key(name: str) -> str:
    """What rows match on: the name, whatever its case, spacing and style of quotes."""
    return tidy(name).casefold().translate(STRAIGHT)


@dataclass(frozen=True)
class Listing:
    """A column of names, stored as one slot for each."""

    column: str
    slot: Any
    target: str = "move"
    where: dict[str, bool] = field(default_factory=dict)
    most: int = MAX_LISTED

    @property
    def model(self) -> Any:
        return self.slot._meta.get_field(self.target).related_model


@dataclass(frozen=True)
class Table:
    name: str
    model: Any
    listings: tuple[Listing, ...] = ()

    @cached_property
    def fields(self) -> list[Any]:
        return [f for f in self.model._meta.fields if not f.primary_key]

    @cached_property
    def relations(self) -> list[Any]:
        return [f for f in self.fields if f.is_relation]

    @cached_property
    def defaults(self) -> dict[str, Any]:
        """Each column, and what an empty cell of it means."""
        lists: dict[str, Any] = {listing.column: [] for listing in self.listings}
        return {f.name: f.get_default() for f in self.fields} | lists

    @property
    def columns(self) -> list[str]:
        return list(self.defaults)

    @cached_property
    def references(self) -> dict[str, Any]:
        """The model that each column of names refers to."""
        single = {f.name: f.related_model for f in self.relations}
        return single | {listing.column: listing.model for listing in self.listings}

    def named_by(self, row: Any) -> Iterator[tuple[str, Any]]:
        """Each row that one of a draft's names, with the column that names it."""
        for column in self.references:
            named = getattr(row, column)
            for each in filter(None, named if isinstance(named, list) else [named]):
                yield column, each


def _effects(slot: Any, column: str = "effects", **where: bool) -> Listing:
    return Listing(column, slot, "effect", where, MAX_EFFECTS)


PICTURES = Table("pictures", models.Picture)
TABLES = {
    table.name: table
    for table in (
        PICTURES,
        Table("statuses", models.Status, (_effects(models.StatusEffect),)),
        Table("effects", models.Effect),
        Table("upgrades", models.Upgrade, (_effects(models.UpgradeEffect),)),
        Table(
            "moves",
            models.Move,
            (
                _effects(models.MoveEffect),
                Listing("upgrades", models.MoveUpgrade, "upgrade", most=MAX_UPGRADES),
            ),
        ),
        Table(
            "classes",
            models.HeroClass,
            (
                Listing("moves", models.ClassMove),
                Listing("party_moves", models.ClassPartyMove, most=MAX_LENT),
            ),
        ),
        Table("passives", models.Passive, (_effects(models.PassiveEffect),)),
        Table(
            "kits",
            models.Kit,
            (
                Listing("moves", models.KitMove),
                Listing("spares", models.KitSpare),
                Listing("passives", models.KitPassive, "passive"),
            ),
        ),
        Table("loadouts", models.Loadout, (Listing("moves", models.LoadoutMove),)),
        Table("perks", models.Perk, (_effects(models.PerkEffect),)),
        Table(
            "monsters",
            models.Monster,
            (
                Listing("moves", models.MonsterMove, where={"enraged": False}),
                Listing("enraged_moves", models.MonsterMove, where={"enraged": True}),
                _effects(models.MonsterEffect),
            ),
        ),
        Table("pacing", models.Pacing),
        Table(
            "adventures",
            models.Adventure,
            (Listing("classes", models.AdventureClass, "hero_class"),),
        ),
        Table(
            "relics",
            models.Relic,
            (_effects(models.RelicEffect), Listing("curses", models.RelicCurse, "curse", most=2)),
        ),
        Table("traits", models.Trait, (_effects(models.TraitEffect),)),
        Table("items", models.Item, (_effects(models.ItemEffect),)),
        Table("regions", models.Region, (Listing("monsters", models.RegionMonster, "monster"),)),
        Table("clerks", models.Clerk),
        Table("events", models.Event, (_effects(models.EventEffect),)),
        Table(
            "choices",
            models.Choice,
            (
                _effects(models.ChoiceEffect, on_failure=False),
                _effects(models.ChoiceEffect, "failure_effects", on_failure=True),
            ),
        ),
        Table("rooms", models.FixedRoom),
        Table("difficulties", models.Difficulty, (_effects(models.DifficultyEffect),)),
        Table("twists", models.Twist, (_effects(models.TwistEffect),)),
        Table("achievements", models.Achievement),
        Table("formats", models.Format),
    )
}
TABLE_OF = {table.model: table for table in TABLES.values()}
SHEETS = {name: t for name, t in TABLES.items() if t is not PICTURES}  # Pictures travel as files.
PICTURED = {name: t for name, t in TABLES.items() if hasattr(t.model, "art_group")}
OWNED = {name: TABLES[name] for name in ("regions", "events", "clerks", "items", "relics")}
