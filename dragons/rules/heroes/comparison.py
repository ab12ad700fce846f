"""What wearing an item would change."""

from dragons.rules.content import Slot
from dragons.rules.heroes import gear
from dragons.rules.heroes.hero import Hero, Owned
from dragons.rules.heroes.sheet import sheet_for
from dragons.rules.moves import KINDS

NEARLY_GONE = 10  # The durability at which any spare is worth having.
NOT_WORTH_IT = {"durability": 10}  # Gains too small to point out.


def totals(hero: Hero) -> dict[str, float]:
    """The hero's totals and style, less the kinds of damage that none of their moves uses."""
    unused = set(KINDS) - {move.kind for move in hero.moves if move.stance != "guard"}
    totals = {stat: line.total for stat, line in sheet_for(hero).items() if stat not in unused}
    outfit = gear.worn_in(hero, "clothes")
    return totals | {"style": outfit.item.style if outfit else 0}


def changes(hero: Hero, now: dict[str, float], thing: Owned, slot: Slot) -> dict[str, float]:
    """How each total would move from `now`, the hero's totals."""
    then = totals(gear.dressed_in(hero, thing, slot))
    moved = {stat: change for stat in now if (change := round(then[stat] - now[stat], 2))}
    # Equals still differ in the life left in them.
    rival = gear.worn_in(hero, slot)
    if not moved and rival and thing.durability != rival.durability:
        return {"durability": thing.durability - rival.durability}
    return moved


def is_better(moved: dict[str, float]) -> bool:
    """Whether something gains, and neither damage, armor nor style falls."""
    vital = (*KINDS, "protection", "style")
    gains = (change > NOT_WORTH_IT.get(stat, 0) for stat, change in moved.items())
    return any(gains) and all(moved.get(s, 0) >= 0 for s in vital)


def is_worse(hero: Hero, now: dict[str, float], thing: Owned) -> bool:
    """Whether wearing it gains nothing, in any slot. Clothes are never so: clerks like a change."""
    item = thing.item
    if thing.slot or item.type == "clothes" or not (slots := gear.slots_for(hero, item)):
        return False
    if item.type == "weapon" and item.kind not in now and not item.bonuses.listed():
        return not item.effects
    for slot in slots:
        moved, rivals = changes(hero, now, thing, slot).values(), gear.displaced(hero, item, slot)
        brings = set(item.effects) - {effect for rival in rivals for effect in rival.item.effects}
        needed = any(0 < rival.durability <= NEARLY_GONE for rival in rivals)
        if brings or needed or max(moved, default=0) >= 0:
            return False
    return True
