"""The dungeon's growth and drop rates, which are catalog data."""

from msgspec import Struct


class Pacing(Struct, frozen=True, kw_only=True):
    """Gold, rations, the pack's worth and doors' weights are numbers; the rest are percentages."""

    starting_gold: int = 0
    health_growth: float = 5
    might_growth: float = 5
    experience_growth: float = 10
    gold_growth: float = 5
    region_growth: float = 25
    pack_worth: int = 200
    elite_health: int = 200
    elite_might: int = 125
    fight_doors: int = 50
    elite_doors: int = 10
    clerk_doors: int = 10
    treasure_doors: int = 10
    shrine_doors: int = 10
    event_doors: int = 25
    camp_doors: int = 10
    room_gold: int = 20
    relic_price: int = 240
    armor_chance: int = 50
    supply_chance: int = 25
    rest_heals: int = 50
    camp_heals: int = 60
    night_rations: int = 3
    level_heals: int = 25
    victory_mana: int = 25
    offering_costs: int = 25
    offering_pays: int = 50
