from dragons.catalog.models.adventures import (
    Achievement,
    Adventure,
    AdventureClass,
    Difficulty,
    DifficultyEffect,
    FixedRoom,
    Twist,
    TwistEffect,
)
from dragons.catalog.models.base import Picture
from dragons.catalog.models.classes import ClassMove, ClassPartyMove, HeroClass, Perk, PerkEffect
from dragons.catalog.models.deliveries import Delivery, Shipment
from dragons.catalog.models.dungeon import Clerk, Pacing, Region, RegionMonster
from dragons.catalog.models.editions import Edition, Revision
from dragons.catalog.models.effects import Effect, Status, StatusEffect
from dragons.catalog.models.events import Choice, ChoiceEffect, Event, EventEffect
from dragons.catalog.models.formats import Format
from dragons.catalog.models.items import Item, ItemEffect
from dragons.catalog.models.kits import (
    Kit,
    KitMove,
    KitPassive,
    KitSpare,
    Loadout,
    LoadoutMove,
    Passive,
    PassiveEffect,
)
from dragons.catalog.models.monsters import Monster, MonsterEffect, MonsterMove, Trait, TraitEffect
from dragons.catalog.models.moves import Move, MoveEffect, MoveUpgrade, Upgrade, UpgradeEffect
from dragons.catalog.models.pictures import Image
from dragons.catalog.models.relics import Relic, RelicCurse, RelicEffect

__all__ = [
    "Achievement",
    "Adventure",
    "AdventureClass",
    "Choice",
    "ChoiceEffect",
    "ClassMove",
    "ClassPartyMove",
    "Clerk",
    "Delivery",
    "Difficulty",
    "DifficultyEffect",
    "Edition",
    "Effect",
    "Event",
    "EventEffect",
    "FixedRoom",
    "Format",
    "HeroClass",
    "Image",
    "Item",
    "ItemEffect",
    "Kit",
    "KitMove",
    "KitPassive",
    "KitSpare",
    "Loadout",
    "LoadoutMove",
    "Monster",
    "MonsterEffect",
    "MonsterMove",
    "Move",
    "MoveEffect",
    "MoveUpgrade",
    "Pacing",
    "Passive",
    "PassiveEffect",
    "Perk",
    "PerkEffect",
    "Picture",
    "Region",
    "RegionMonster",
    "Relic",
    "RelicCurse",
    "RelicEffect",
    "Revision",
    "Shipment",
    "Status",
    "StatusEffect",
    "Trait",
    "TraitEffect",
    "Twist",
    "TwistEffect",
    "Upgrade",
    "UpgradeEffect",
]
