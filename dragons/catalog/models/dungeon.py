from django.db import models

from dragons.catalog.models.base import Drawn, Local, Named, decimal, whole
from dragons.catalog.models.monsters import Monster
from dragons.rules import pacing

PLAIN = pacing.Pacing()


class Region(Drawn, Local):
    art_group = "scenes"

    position = whole(1, 1000, "Its place in the order. The first begins every run.")
    dragon = models.ForeignKey(
        Monster, models.PROTECT, related_name="+", help_text="Its boss, who waits in its last room."
    )


class RegionMonster(models.Model):
    owner = models.ForeignKey(Region, models.CASCADE, related_name="monster_slots")
    monster = models.ForeignKey(Monster, models.PROTECT, related_name="+")

    class Meta:
        ordering = ("id",)
        verbose_name = "monster"

    def __str__(self) -> str:
        return self.monster.name


class Clerk(Drawn, Local):
    art_group = "clerks"

    trade = models.CharField(max_length=40, blank=True, help_text="Such as: Smith.")
    weapons = whole(0, 12, "Weapons on the shelf at each meeting.", default=3)
    clothes = whole(0, 12, "Outfits on the shelf.", default=1)
    scrolls = whole(0, 12, "Scrolls on the shelf.", default=1)
    potions = whole(0, 12, "Potions on the shelf. The first is the plainest.", default=2)
    rations = whole(0, 12, "Rations on the shelf.", default=1)
    says_delighted = models.CharField(max_length=200, help_text="Of a fine, fresh outfit.")
    says_neutral = models.CharField(max_length=200, help_text="Of a passable outfit.")
    says_bored = models.CharField(max_length=200, help_text="Of an outfit seen too often.")
    says_appalled = models.CharField(max_length=200, help_text="Of an outfit with no style.")


class Pacing(Named):
    """The dungeon's growth and drop rates. Unless an adventure names one, the first counts."""

    starting_gold = whole(
        0, 100_000, "Gold given at the start of a run.", default=PLAIN.starting_gold
    )
    health_growth = decimal(
        0, 100, "Percent more monster health for each room down.", default=PLAIN.health_growth
    )
    might_growth = decimal(
        0, 100, "Percent more monster damage for each room down.", default=PLAIN.might_growth
    )
    experience_growth = decimal(
        0,
        100,
        "Percent more monster experience for each room down.",
        default=PLAIN.experience_growth,
    )
    gold_growth = decimal(
        0, 100, "Percent more gold for each room down.", default=PLAIN.gold_growth
    )
    region_growth = decimal(
        0,
        100,
        "Percent more monster damage, on top, for each region passed.",
        default=PLAIN.region_growth,
    )
    pack_worth = whole(
        1,
        100_000,
        "Monsters join a room until their experience adds up to this.",
        default=PLAIN.pack_worth,
    )
    elite_health = whole(
        100, 1000, "An elite's health and experience, in percent.", default=PLAIN.elite_health
    )
    elite_might = whole(100, 1000, "An elite's damage, in percent.", default=PLAIN.elite_might)
    fight_doors = whole(
        1,
        1000,
        "How often a door leads to a fight, against the other kinds.",
        default=PLAIN.fight_doors,
    )
    elite_doors = whole(0, 1000, "How often a door leads to an elite.", default=PLAIN.elite_doors)
    clerk_doors = whole(0, 1000, "How often a door leads to a clerk.", default=PLAIN.clerk_doors)
    treasure_doors = whole(
        0, 1000, "How often a door leads to treasure.", default=PLAIN.treasure_doors
    )
    shrine_doors = whole(0, 1000, "How often a door leads to a shrine.", default=PLAIN.shrine_doors)
    event_doors = whole(0, 1000, "How often a door leads to an event.", default=PLAIN.event_doors)
    camp_doors = whole(0, 1000, "How often a door leads to a camp.", default=PLAIN.camp_doors)
    room_gold = whole(
        0, 100_000, "The usual gold of a fight, before growth.", default=PLAIN.room_gold
    )
    relic_price = whole(
        1, 100_000, "A relic's base price, which grows as gold does.", default=PLAIN.relic_price
    )
    armor_chance = whole(
        0, 100, "Percent of ordinary fights that drop armor.", default=PLAIN.armor_chance
    )
    supply_chance = whole(
        0, 100, "Percent of fights that drop a potion or a ration.", default=PLAIN.supply_chance
    )
    rest_heals = whole(
        1, 100, "Percent of full health that a rest gives.", default=PLAIN.rest_heals
    )
    camp_heals = whole(
        1, 100, "Percent of full health that a camp's rest gives.", default=PLAIN.camp_heals
    )
    night_rations = whole(
        1, 100, "The rations that another night at a camp takes.", default=PLAIN.night_rations
    )
    level_heals = whole(
        0, 100, "Percent of full health that a new level gives.", default=PLAIN.level_heals
    )
    victory_mana = whole(
        0, 100, "Percent of full mana that returns after a victory.", default=PLAIN.victory_mana
    )
    offering_costs = whole(
        0,
        99,
        "Percent of full health that a shrine's offering takes.",
        default=PLAIN.offering_costs,
    )
    offering_pays = whole(
        0,
        1000,
        "Percent of a level's experience that the offering pays.",
        default=PLAIN.offering_pays,
    )

    class Meta(Named.Meta):
        verbose_name_plural = "pacing"
