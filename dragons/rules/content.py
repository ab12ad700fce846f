"""The catalog as frozen values: what the rules see of the tables that a host edits."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from dragons.rules.effects import Effect, Status
from dragons.rules.moves import Kind, Move
from dragons.rules.pacing import Pacing

Slot = Literal["main_hand", "off_hand", "helmet", "chest", "gloves", "boots", "clothes"]
ItemType = Literal[
    "weapon", "shield", "helmet", "chest", "gloves", "boots", "clothes",
    "potion", "ration", "scroll",
]  # fmt: skip
Grip = Literal["main", "either", "both"]
Role = Literal["dragon", "monster", "elder"]
Tactic = Literal["random", "cycle", "brute", "wary", "hunter"]


class Look(Struct, frozen=True, omit_defaults=True):
    """A picture and its colours. A hero also shows (slot, art, colour) for each thing worn."""

    art: str
    colour: str = "#888888"
    accent: str = "#f0c05a"
    worn: tuple[tuple[str, str, str], ...] = ()


class Bonuses(Struct, frozen=True, omit_defaults=True):
    """What an item or a perk adds. Everything from `melee` on is a percentage."""

    strength: int = 0
    dexterity: int = 0
    intelligence: int = 0
    health: int = 0
    mana: int = 0
    speed: int = 0
    regain: int = 0
    protection: float = 0
    melee: int = 0
    ranged: int = 0
    fire: int = 0
    ice: int = 0
    lightning: int = 0
    resist_fire: int = 0
    resist_ice: int = 0
    resist_lightning: int = 0
    leech: int = 0
    thorns: int = 0

    def listed(self) -> list[tuple[str, float]]:
        """Each statistic that it changes, and by how much."""
        return [pair for pair in zip(self.__struct_fields__, astuple(self), strict=True) if pair[1]]


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A catalog row. A retired one stays with those who have it and is offered to no one else."""

    id: int = 0
    name: str
    blurb: str = ""
    retired: bool = False


class Item(Entry, frozen=True, kw_only=True):
    look: Look
    type: ItemType
    grip: Grip = "main"
    kind: Kind = "melee"
    damage: float = 0
    style: float = 0
    durability: int = 0
    weight: float = 0
    price: int = 0
    min_depth: int = 0
    heals: int = 0
    restores: int = 0
    supplied: int = 0
    teaches: Move | None = None
    bonuses: Bonuses = Bonuses()
    effects: tuple[Effect, ...] = ()


class Perk(Entry, frozen=True, kw_only=True):
    """A choice in the pick of one in three: any of bonuses, effects and a move."""

    hero_class_id: int | None = None
    min_level: int = 1
    teaches: Move | None = None
    bonuses: Bonuses = Bonuses()
    effects: tuple[Effect, ...] = ()


class HeroClass(Entry, frozen=True, kw_only=True):
    look: Look
    hp: int
    speed: int
    base_exp: int
    strength: int
    dexterity: int
    intelligence: int
    moves: tuple[Move, ...]


class Kit(Entry, frozen=True, kw_only=True):
    """What every hero of a class fights with in the Arena."""

    hero_class_id: int
    hp: int
    mana: int
    regain: int
    speed: int
    moves: tuple[Move, ...]


class Monster(Entry, frozen=True, kw_only=True):
    look: Look
    role: Role
    hp: int
    speed: int
    base_exp: int
    might: float = 10
    tactic: Tactic = "random"
    min_level: int = 1
    max_level: int | None = None
    bonuses: Bonuses = Bonuses()
    effects: tuple[Effect, ...] = ()
    moves: tuple[Move, ...]
    enraged_moves: tuple[Move, ...] = ()


class Region(Entry, frozen=True, kw_only=True):
    look: Look
    position: int
    dragon: Monster
    monsters: tuple[Monster, ...]


class Clerk(Entry, frozen=True, kw_only=True):
    look: Look
    trade: str = ""
    weapons: int = 0
    clothes: int = 0
    scrolls: int = 0
    potions: int = 0
    rations: int = 0
    says_delighted: str = ""
    says_neutral: str = ""
    says_bored: str = ""
    says_appalled: str = ""


class Format(Entry, frozen=True, kw_only=True):
    position: int = 0
    kits: bool = False
    health_factor: int = 1
    rated: bool = False
    clock: int = 60


class Catalog(Struct, frozen=True):
    """Every table, by id, retired rows included."""

    statuses: dict[int, Status]
    effects: dict[int, Effect]
    moves: dict[int, Move]
    party_moves: tuple[Move, ...]
    classes: dict[int, HeroClass]
    kits: dict[int, Kit]
    perks: dict[int, Perk]
    items: dict[int, Item]
    monsters: dict[int, Monster]
    regions: dict[int, Region]
    clerks: dict[int, Clerk]
    formats: dict[int, Format]
    pacing: Pacing


E = TypeVar("E", bound=Entry)


def offered(table: dict[int, E]) -> list[E]:
    """The rows that are not retired, in the table's order."""
    return [entry for entry in table.values() if not entry.retired]


def is_armor(item: Item) -> bool:
    return item.type in ("shield", "helmet", "chest", "gloves", "boots")
