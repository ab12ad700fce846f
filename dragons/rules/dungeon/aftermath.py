"""What a dungeon fight leaves on each hero."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.combat.fight import Fight
from dragons.rules.heroes.gear import without
from dragons.rules.heroes.growth import with_experience
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.levels import spoils
from dragons.rules.heroes.vitals import restored
from dragons.rules.pacing import Pacing

HERO_SEAT = 0
BADLY_HURT = 10  # The percentage of full health with which a fallen hero gets up after a fight.
Ending = Literal["victory", "flight", "death"]


class Aftermath(Struct, frozen=True):
    hero: Hero
    ending: Ending
    slain: tuple[int, ...]  # Seats.
    broken: tuple[str, ...]
    got_up: bool


def aftermath(hero: Hero, fight: Fight, pacing: Pacing, seat: int = HERO_SEAT) -> Aftermath:
    """Heroes who all fell are dead, even in a draw. If any stands with a foe left, they fled."""
    fighter, me = fight.fighters[seat], fight.states[seat]
    worn = fighter.hero.worn if fighter.hero else ()
    left = {o.slot: rest for o, rest in zip(worn, me.durability, strict=True) if o.durability}
    broken = [owned for owned in hero.worn if left.get(owned.slot) == 0]
    kept = (owned for owned in hero.items if owned not in broken)
    items = tuple(replace(o, durability=left.get(o.slot, o.durability)) for o in kept)
    hero = replace(hero, items=items, health=me.health, mana=me.mana)
    for move, used in zip(fighter.moves, me.used, strict=True):
        for drunk in [owned for owned in hero.backpack if owned.item.id == move.item][:used]:
            hero = without(hero, drunk)
    standing, survivors = fight.foes(seat), fight.allies(seat)
    if got_up := bool(survivors and not me.health):
        hero = restored(hero, health=BADLY_HURT)
    slain = tuple(s for s, f in enumerate(fight.fighters) if f.side and s not in standing)
    hero = with_experience(hero, sum(spoils(fight.fighters[s].experience) for s in slain), pacing)
    ending: Ending = "death" if not survivors else "flight" if standing else "victory"
    hero = restored(hero, mana=pacing.victory_mana if ending == "victory" else 0)
    return Aftermath(hero, ending, slain, tuple(owned.item.name for owned in broken), got_up)
