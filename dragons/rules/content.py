"""The catalog as frozen values: what the rules see of the tables that a host edits."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from dragons.rules.effects import Colour, Effect, Status
from dragons.rules.moves import MAX_GUARD, Kind, Move
from dragons.rules.pacing import Pacing

Slot = Literal["main_hand", "off_hand", "helmet", "chest", "gloves", "boots", "clothes"]
ItemType = Literal[
    "weapon", "shield", "helmet", "chest", "gloves", "boots", "clothes",
    "potion", "ration", "scroll",
]  # fmt: skip
Grip = Literal["main", "either", "both"]
Role = Literal["dragon", "monster", "elder", "master"]
Found = Literal["elite", "dragon", "party", "event", "curse"]
Tactic = Literal["random", "cycle", "brute", "wary", "hunter"]

REGION_ROOMS = 10  # Unless an adventure says otherwise.
LAIR_ROOMS = 2  # The master's, and the one before it.


class Look(Struct, frozen=True, omit_defaults=True):
    """A picture and its colours. A hero also shows (slot, art, colour) for each thing worn."""

    art: str
    colour: str = "#888888"
    accent: str = "#f0c05a"
    worn: tuple[tuple[str, str, str], ...] = ()
    appearance: str = ""  # What its player chose: see `appearance.py`.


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


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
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
    build: str = ""
    teaches: Move | None = None
    bonuses: Bonuses = Bonuses()
    effects: tuple[Effect, ...] = ()


class Relic(Entry, frozen=True, kw_only=True):
    """A rule that a hero keeps for the rest of a run. It acts in the dungeon alone."""

    icon: str = "star"
    look: Look | None = None  # Shown in place of the icon.
    colour: Colour = "white"
    found: Found = "elite"
    hero_class_id: int | None = None
    build: str = ""
    style: float = 0
    capacity: int = 0
    disguises: bool = False  # No clerk tires of its bearer's clothes.
    bonuses: Bonuses = Bonuses()
    effects: tuple[Effect, ...] = ()
    curses: "tuple[Relic, ...]" = ()


class Upgrade(Entry, frozen=True, kw_only=True):
    """A way to better a move. Its name is an adjective, and its numbers add to the move's."""

    build: str = ""
    power: int = 0  # Percent more.
    accuracy: int = 0
    priority: int = 0
    mana: int = 0
    cooldown: int = 0
    status: Status | None = None
    interrupts: bool = False
    area: bool = False
    effects: tuple[Effect, ...] = ()

    def of(self, move: Move) -> Move:
        power = move.power * (100 + self.power) // 100
        return replace(
            move,
            name=f"{self.name} {move.name}",
            power=min(MAX_GUARD, power) if move.stance == "guard" else power,
            accuracy=max(1, min(100, move.accuracy + self.accuracy)),
            priority=move.priority + self.priority,
            mana=max(0, move.mana + self.mana),
            cooldown=max(0, move.cooldown + self.cooldown),
            status=self.status or move.status,
            status_chance=100 if self.status else move.status_chance,
            interrupts=move.interrupts or self.interrupts,
            area=move.area or self.area,
            effects=move.effects + self.effects,
        )


class Trait(Entry, frozen=True, kw_only=True):
    """What sets an elite apart. Its name is an adjective."""

    effects: tuple[Effect, ...] = ()


class HeroClass(Entry, frozen=True, kw_only=True):
    look: Look
    hp: int
    speed: int
    base_exp: int
    strength: int
    dexterity: int
    intelligence: int
    stamina: int = 100  # The percentage that it gets of a format's extra health.
    moves: tuple[Move, ...]


class Passive(Entry, frozen=True, kw_only=True):
    """A rule that holds throughout a duel. A loadout has one."""

    icon: str = "star"
    bonuses: Bonuses = Bonuses()
    effects: tuple[Effect, ...] = ()


class Kit(Entry, frozen=True, kw_only=True):
    """What a class has in the Arena. Its moves and its first passive are its default loadout."""

    hero_class_id: int
    hp: int
    mana: int
    regain: int
    speed: int
    moves: tuple[Move, ...]
    spares: tuple[Move, ...] = ()  # Any of which can take a move's place.
    passives: tuple[Passive, ...] = ()

    @property
    def pool(self) -> dict[int, Move]:
        return {move.id: move for move in self.moves + self.spares}


class Loadout(Entry, frozen=True, kw_only=True):
    """A choice from a kit, by ids. The catalog's own are the Dragon Master's."""

    name: str = ""
    kit_id: int
    passive_id: int = 0
    moves: tuple[int, ...] = ()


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
    boss: bool = False
    says: str = ""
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


class Needs(Struct, frozen=True, omit_defaults=True):
    """What a hero must be, hold or wear, for an event or a choice to be open to them."""

    hero_class_id: int | None = None
    relic_id: int | None = None
    item_id: int | None = None
    attribute: str = ""
    score: int = 0
    style: float = 0


class Choice(Entry, frozen=True, kw_only=True):
    """Its name is its button, and its blurb tells what came of it."""

    needs: Needs = Needs()
    effects: tuple[Effect, ...] = ()
    relic: Relic | None = None
    item: Item | None = None
    sequel_id: int | None = None
    after: int = 5  # Rooms.
    chance: int = 100
    failure: str = ""
    failure_effects: tuple[Effect, ...] = ()


class RoomEvent(Entry, frozen=True, kw_only=True):
    look: Look
    text: str
    min_depth: int = 1
    clerk_id: int | None = None
    is_sequel: bool = False
    needs: Needs = Needs()
    effects: tuple[Effect, ...] = ()
    choices: tuple[Choice, ...] = ()

    @property
    def comes_by_chance(self) -> bool:
        """Behind an event's door."""
        return not (self.retired or self.is_sequel or self.clerk_id)


class FixedRoom(Entry, frozen=True, kw_only=True):
    """The one room at a depth of an adventure."""

    adventure_id: int
    depth: int
    kind: str
    event_id: int | None = None
    monster: Monster | None = None


class Adventure(Entry, frozen=True, kw_only=True):
    """Why a hero goes down, and what ends it: some regions, and then the master's lair."""

    premise: str
    regions: int
    lair: Region
    ending: str
    classes: dict[int, str] = {}  # The names of those that may play it, by id. Empty for all.
    published: bool = False
    region_rooms: int = REGION_ROOMS
    bosses: str = "Boss"
    forks: bool = False
    endless: bool = False
    common_regions: bool = False
    common_events: bool = False
    pacing: Pacing | None = None
    rooms: dict[int, FixedRoom] = {}  # By depth.
    # For each table, its own rows. The catalog has them as retired, and its runs bring them back.
    own: dict[str, tuple[int, ...]] = {}


class Rule(Entry, frozen=True, kw_only=True):
    """A difficulty or a twist: a `change` in percent to the pacing, effects, or a relic."""

    setting: str = ""
    change: int = 0
    bearers: str = "monsters"
    effects: tuple[Effect, ...] = ()
    relic: Relic | None = None


class Achievement(Entry, frozen=True, kw_only=True):
    """A relic or an event that it names is locked until it is earned."""

    feat: str = ""
    number: int = 0
    at_most: bool = False
    victory: bool = False
    daily: bool = False
    hero_class_id: int | None = None
    relic_id: int | None = None
    event_id: int | None = None


class Format(Entry, frozen=True, kw_only=True):
    position: int = 0
    kits: bool = False
    dealt: bool = False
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
    party_moves_of: dict[int, tuple[Move, ...]] = {}  # Lent in the dungeon, by a class's id.
    relics: dict[int, Relic] = {}
    upgrades: dict[int, Upgrade] = {}
    upgrades_of: dict[int, tuple[int, ...]] = {}  # By a move's id.
    traits: dict[int, Trait] = {}
    events: dict[int, RoomEvent] = {}
    choices: dict[int, Choice] = {}
    adventures: dict[int, Adventure] = {}
    rooms: dict[int, FixedRoom] = {}
    region_rooms: int = REGION_ROOMS  # A run sees its adventure's.
    difficulties: dict[int, Rule] = {}
    twists: dict[int, Rule] = {}
    achievements: dict[int, Achievement] = {}
    passives: dict[int, Passive] = {}
    loadouts: dict[int, Loadout] = {}

    # So that what follows from a catalog can be cached. An equal copy only misses.
    __hash__ = object.__hash__


E = TypeVar("E", bound=Entry)


def offered(table: dict[int, E]) -> list[E]:
    """The rows that are not retired, in the table's order."""
    return [entry for entry in table.values() if not entry.retired]


def is_armor(item: Item) -> bool:
    return item.type in ("shield", "helmet", "chest", "gloves", "boots")
