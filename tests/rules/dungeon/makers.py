"""Heroes, items and monsters with round numbers, which no tuning of the catalog can move."""

from itertools import count

from msgspec.structs import replace

from dragons.rules.combat import engine
from dragons.rules.combat.engine import begin
from dragons.rules.combat.fight import Pick
from dragons.rules.combat.fighters import delver, monster_fighter
from dragons.rules.content import Bonuses, HeroClass, Item, Look, Monster
from dragons.rules.dice import SeededDice
from dragons.rules.heroes import gear
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.moves import Move

LOOK = Look("items/sword")
STRIKE = Move("sword attack", power=40, priority=1)
WARRIOR = HeroClass(
    name="Warrior", look=LOOK, hp=90, speed=45, base_exp=50,
    strength=10, dexterity=5, intelligence=5, moves=(STRIKE,),
)  # fmt: skip
_ids = count(1)


def item(item_type, adds=None, **fields):
    fields = {"name": item_type, "price": 100, "weight": 1, **fields}
    return Item(id=next(_ids), look=LOOK, type=item_type, bonuses=Bonuses(**adds or {}), **fields)


def hero(*worn, carrying=(), **numbers):
    made = new_hero("Kratos", WARRIOR)
    for thing in worn:
        made, _ = gear.put_on(made, gear.brand_new(thing))
    return replace(made, items=(*made.items, *map(gear.brand_new, carrying)), **numbers)


def monster(hp=1000, power=10, kind="melee", base_exp=50, **fields):
    bite = Move("bite", power=power, kind=kind)
    return Monster(
        name="Rat", look=LOOK, role="monster", hp=hp, speed=1, base_exp=base_exp, moves=(bite,),
        **fields,
    )  # fmt: skip


def fight(who, *monsters, moves=(0,), seed="seed"):
    """The fight after the hero has made these moves, and everything that happened."""
    state, events = begin((delver(who), *map(monster_fighter, monsters))), []
    for move in moves:
        picks = dict.fromkeys(state.foes(0), Pick(0)) | {0: Pick(move)}
        state, happened = engine.play(state, picks, SeededDice(seed, state.round))
        events += happened
    return state, events
