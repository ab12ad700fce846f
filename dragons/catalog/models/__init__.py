from dragons.catalog.models.classes import ClassMove, HeroClass, Kit, KitMove, Perk
from dragons.catalog.models.deliveries import Delivery, Shipment
from dragons.catalog.models.dungeon import Clerk, Pacing, Region, RegionMonster
from dragons.catalog.models.editions import Edition, Revision
from dragons.catalog.models.formats import Format
from dragons.catalog.models.items import Item
from dragons.catalog.models.monsters import Monster, MonsterMove
from dragons.catalog.models.moves import Move

__all__ = [
    "ClassMove",
    "Clerk",
    "Delivery",
    "Edition",
    "Format",
    "HeroClass",
    "Item",
    "Kit",
    "KitMove",
    "Monster",
    "MonsterMove",
    "Move",
    "Pacing",
    "Perk",
    "Region",
    "RegionMonster",
    "Revision",
    "Shipment",
]
