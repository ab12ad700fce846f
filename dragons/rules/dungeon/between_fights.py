"""What a hero does between fights: set out, use things, cast, rest and pray."""

from functools import reduce
from typing import Literal

from msgspec.structs import replace

from dragons.rules.amounts import share_of
from dragons.rules.combat.damage import force
from dragons.rules.combat.fighters import stats_for
from dragons.rules.content import Catalog, offered
from dragons.rules.heroes import gear
from dragons.rules.heroes.growth import learn, with_experience
from dragons.rules.heroes.hero import Hero, Owned
from dragons.rules.heroes.levels import level_worth
from dragons.rules.heroes.sheet import limits_of
from dragons.rules.heroes.vitals import paid, restored
from dragons.rules.moves import Move
from dragons.rules.pacing import Pacing
from dragons.rules.refusal import Refused

Blessing = Literal["healing", "mending", "offering"]


def set_out(hero: Hero, catalog: Catalog) -> tuple[Hero, gear.Dropped]:
    """A hero at the start of a run: rested, with gold and supplies, wearing what can be worn."""
    dropped: gear.Dropped = ()
    for item in offered(catalog.items):
        for thing in [gear.brand_new(item)] * item.supplied:
            wearable = gear.slots_for(hero, item)
            hero, left = gear.put_on(hero, thing) if wearable else gear.stow(hero, [thing])
            dropped += left
    return restored(paid(hero, catalog.pacing.starting_gold), 100, 100), dropped


def use(hero: Hero, owned: Owned) -> Hero:
    """Drink a potion or read a scroll. Neither is spent for nothing."""
    item, rest = owned.item, gear.without(hero, owned)
    if item.type == "scroll" and item.teaches:
        return learn(rest, item.teaches)
    if item.type != "potion":
        raise Refused(f"The {item.name} cannot be used like that.")
    if (better := restored(rest, item.heals, item.restores)) == rest:
        raise Refused(f"The {item.name} would do nothing for {hero.name} now.")
    return better


def cast(hero: Hero, spell: Move) -> Hero:
    """Only a heal that costs mana works outside a fight, where no cooldown would hold it back."""
    if spell not in hero.moves or not is_castable(spell):
        raise Refused(f"{hero.name} cannot cast {spell.name} here.")
    if spell.mana > hero.mana:
        raise Refused(f"{hero.name} needs {spell.mana} mana for {spell.name}.")
    stats = stats_for(hero)
    if hero.health >= stats.health:
        raise Refused(f"{hero.name} is not wounded.")
    health = min(stats.health, hero.health + force(spell, stats))
    return replace(hero, health=health, mana=hero.mana - spell.mana)


def is_castable(spell: Move) -> bool:
    return spell.stance == "heal" and spell.mana > 0 and spell.power > 0


def rations(hero: Hero) -> list[Owned]:
    return [owned for owned in hero.backpack if owned.item.type == "ration"]


def rest(hero: Hero, pacing: Pacing) -> Hero:
    """Eat a ration behind closed doors, for some health and all mana."""
    if not rations(hero):
        raise Refused("Resting takes a ration, and the backpack has none.")
    if (rested := restored(hero, pacing.rest_heals, 100)) == hero:
        raise Refused(f"{hero.name} is already rested.")
    return gear.without(rested, rations(hero)[0])


def camp(hero: Hero, pacing: Pacing) -> Hero:
    """A camp's rest, which is taken in place of an upgrade."""
    if (rested := restored(hero, pacing.camp_heals, 100)) == hero:
        raise Refused(f"{hero.name} is already rested.")
    return rested


def stay(hero: Hero, pacing: Pacing) -> Hero:
    """Eat the rations for another night at a camp."""
    if len(food := rations(hero)) < pacing.night_rations:
        raise Refused(f"Another night takes {pacing.night_rations} of {hero.name}'s rations.")
    return reduce(gear.without, food[: pacing.night_rations], hero)


def offering(hero: Hero, pacing: Pacing) -> tuple[int, int]:
    """The health that a shrine takes, and the experience that it gives for it."""
    cost = share_of(limits_of(hero)[0], pacing.offering_costs)
    return cost, level_worth(hero.level) * pacing.offering_pays // 100


def bless(hero: Hero, blessing: str, pacing: Pacing) -> Hero:
    """A shrine's one gift."""
    if blessing == "healing":
        blessed = restored(hero, 100, 100)
    elif blessing == "mending":
        blessed = gear.all_mended(hero)
    elif blessing == "offering":
        cost, experience = offering(hero, pacing)
        if cost >= hero.health:
            raise Refused(f"{hero.name} has too little blood to spare.")
        blessed = with_experience(replace(hero, health=hero.health - cost), experience, pacing)
    else:
        raise Refused("The shrine has no such gift.", cause="malformed")
    if blessed == hero:
        raise Refused(f"{hero.name} has no need of {blessing}.")
    return blessed
