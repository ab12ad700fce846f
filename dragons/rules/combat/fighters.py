"""Heroes, kits and monsters as the fighters that the engine takes."""

from collections import Counter

from msgspec.structs import asdict, replace

from dragons.rules.combat.fight import Fighter, Stats
from dragons.rules.content import (
    Bonuses,
    Catalog,
    Format,
    Item,
    Loadout,
    Monster,
    Perk,
    Relic,
    offered,
)
from dragons.rules.effects import Effect, sourced
from dragons.rules.heroes import gear, loadouts
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.levels import TENTHS
from dragons.rules.heroes.sheet import sheet_for
from dragons.rules.moves import ELEMENTS, FLEE, KINDS, PLAIN_DAMAGE, POTION_PRIORITY, Move

# What the bonuses of these names do, given their totals as the amount.
LEECH = Effect("leech", "hit", "leech", measure="share")
THORNS = Effect("thorns", "struck", "damage", measure="share", target="foe", condition="melee")
# For a monster that has moves for a rage, and no effect of its own to bring one on.
RAGE = Effect("rage", "round_end", "enrage", condition="hurt", condition_number=50, limit=1)


def stats_from(totals: dict[str, float], effects: tuple[Effect, ...]) -> Stats:
    """From a total for each field of `Bonuses`."""
    bonuses = (replace(e, amount=int(totals[e.name])) for e in (LEECH, THORNS) if totals[e.name])
    return Stats(
        health=int(totals["health"]),
        mana=int(totals["mana"]),
        speed=int(totals["speed"]),
        damage={kind: totals[kind] for kind in KINDS},
        protection=totals["protection"],
        resistance={kind: share for kind in ELEMENTS if (share := totals[f"resist_{kind}"])},
        regain=int(totals["regain"]),
        effects=(*bonuses, *effects),
    )


def _totals(bonuses: Bonuses, might: float) -> dict[str, float]:
    totals: dict[str, float] = asdict(bonuses)
    return totals | {kind: might * (1 + totals[kind] / 100) for kind in KINDS}


def stats_for(hero: Hero) -> Stats:
    sources: list[Item | Perk | Relic] = [*(o.item for o in hero.worn), *hero.perks, *hero.relics]
    effects = tuple(e for each in sources if each.effects for e in sourced(each.effects, each.name))
    return stats_from({stat: line.total for stat, line in sheet_for(hero).items()}, effects)


def _fighter(hero: Hero, side: int, stats: Stats, moves: tuple[Move, ...], title: str) -> Fighter:
    return Fighter(
        name=hero.name,
        side=side,
        look=hero.look,
        stats=stats,
        moves=moves,
        experience=hero.experience,
        title=title,
    )


def hero_fighter(hero: Hero, side: int = 0, health_factor: int = 1) -> Fighter:
    """A hero at full health and without relics, for a fight that leaves no mark."""
    return _at_full_health(replace(hero, relics=()), side, health_factor)


def _at_full_health(hero: Hero, side: int = 0, health_factor: int = 1) -> Fighter:
    stats = stats_for(hero)
    extra = stats.health * (health_factor - 1) * hero.hero_class.stamina // 100
    stats = replace(stats, health=stats.health + extra)
    return _fighter(hero, side, stats, hero.carried, f"Level {hero.level} {hero.hero_class.name}")


def kit_fighter(
    hero: Hero, loadout: Loadout, catalog: Catalog, side: int = 0, health_factor: int = 1
) -> Fighter:
    """A hero as the class of a sound loadout, whatever their own."""
    kit, passive = catalog.kits[loadout.kit_id], catalog.passives.get(loadout.passive_id)
    totals = _totals(passive.bonuses if passive else Bonuses(), PLAIN_DAMAGE)
    for stat, base in (("mana", kit.mana), ("regain", kit.regain), ("speed", kit.speed)):
        totals[stat] = max(0, base + totals[stat])
    totals["health"] = max(1, kit.hp + totals["health"]) * health_factor
    stats = stats_from(totals, sourced(passive.effects, passive.name) if passive else ())
    hero = replace(hero, hero_class=catalog.classes[kit.hero_class_id])
    moves = tuple([catalog.moves[pk] for pk in loadout.moves])
    fighter = _fighter(hero, side, stats, moves, hero.hero_class.name)
    return replace(fighter, passive=passive and replace(passive, blurb=""))


def duellist(
    hero: Hero, side: int, duel_format: Format, catalog: Catalog, loadout: Loadout | None = None
) -> Fighter:
    """With kits, a hero who brings no loadout that is still in play has their class's default."""
    if not duel_format.kits:
        return hero_fighter(hero, side, duel_format.health_factor)
    loadout = loadout and loadouts.mended(loadout, catalog)
    loadout = loadout or loadouts.default_for(hero.hero_class.id, catalog)
    return kit_fighter(hero, loadout, catalog, side, duel_format.health_factor)


def drink(potion: Item, count: int = 1) -> Move:
    return Move(
        potion.name,
        "potion",
        power=potion.heals,
        restores=potion.restores,
        priority=POTION_PRIORITY,
        effects=potion.effects,
        item=potion.id,
        uses=count,
    )


def is_of_use(potion: Item, moves: tuple[Move, ...]) -> bool:
    """One that only restores mana is no use without a move that costs some."""
    return bool(potion.heals or potion.effects or any(move.mana for move in moves))


def delver(hero: Hero) -> Fighter:
    """A hero in the dungeon: with wounds, relics, potions, gear that wears, and a way out."""
    potions = Counter(owned.item for owned in hero.backpack if owned.item.type == "potion")
    fighter = _at_full_health(hero)
    drinks = (drink(each, n) for each, n in potions.items() if is_of_use(each, fighter.moves))
    return replace(
        fighter,
        moves=(*fighter.moves, *drinks, FLEE),
        health=min(hero.health, fighter.stats.health),
        mana=min(hero.mana, fighter.stats.mana),
        hero=replace(hero, items=hero.worn, spells=(), offer=(), upgrades=(), shelved=()),
        load=round(100 * gear.weight(hero) / gear.capacity(hero)),
    )


def monster_fighter(monster: Monster, toughness: float = 1, might: float = 1) -> Fighter:
    """A monster on side 1, its health and its damage multiplied."""
    totals = _totals(monster.bonuses, monster.might * might)
    totals |= {"health": max(1, round(monster.hp * toughness)), "speed": monster.speed}
    effects = tuple(replace(effect, source=effect.name) for effect in monster.effects)
    if monster.enraged_moves and not any(effect.action == RAGE.action for effect in effects):
        effects += (RAGE,)
    return Fighter(
        name=monster.name,
        side=1,
        look=monster.look,
        stats=stats_from(totals, effects),
        moves=tuple(replace(move, mana=0) for move in monster.moves + monster.enraged_moves),
        experience=monster.base_exp * TENTHS,
        boss=monster.boss,
        says=monster.says,
        tactic=None if monster.role == "master" else monster.tactic,
        enraged_from=len(monster.moves) if monster.enraged_moves else 0,
    )


def dragons_for(level: int, catalog: Catalog) -> list[Monster]:
    """The Dragon Master's dragons whose level range covers a hero, or else comes nearest."""

    def distance(dragon: Monster) -> int:
        return max(0, dragon.min_level - level, level - (dragon.max_level or level))

    dragons = [monster for monster in offered(catalog.monsters) if monster.role == "dragon"]
    nearest = min(map(distance, dragons))
    return [dragon for dragon in dragons if distance(dragon) == nearest]


def duelling_dragon(dragon: Monster) -> Fighter:
    """A dragon whose moves the Dragon Master picks in secret, as a player would."""
    return replace(monster_fighter(replace(dragon, enraged_moves=())), tactic=None, title="Dragon")
