"""How a careful player builds a hero: each choice is tried in two short bouts."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from msgspec.structs import replace

from dragons.rules.ai.dice_tree import AverageDice
from dragons.rules.ai.reading import Reading, options
from dragons.rules.amounts import rounded
from dragons.rules.combat import engine, tactics
from dragons.rules.combat.damage import force
from dragons.rules.combat.fight import RULES, Fighter, State, Stats
from dragons.rules.combat.fighters import delver
from dragons.rules.content import HeroClass, Look, Relic, Upgrade
from dragons.rules.dungeon.aftermath import HERO_SEAT
from dragons.rules.heroes import spellbook
from dragons.rules.heroes.hero import MOST_CARRIED, Hero
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.moves import KINDS, Move
from dragons.rules.refusal import Refused

JAB = Move("jab", power=10)
SPIT = Move("spit", kind="fire", power=8)
SMASH = Move("smash", "windup", power=36, cooldown=1)
# For each bout, its rounds and its foes: their health in the hero's blows, their might as a share
# of the hero's health, and their moves.
BOUTS = (
    (3, ((1.2, 0.05, (JAB,)), (1.8, 0.05, (SPIT,)), (4.0, 0.05, (JAB,)))),
    (4, ((8.0, 0.13, (JAB, SMASH, SPIT)),)),
)
HEALTH, MANA = 0.75, 0.6  # The shares with which a fight is usually begun.
UPGRADES_TRIED, SPARES_TRIED = 4, 3
STEERING = 0.15  # How much less a choice may be worth, and be taken for suiting the build.
FALL = 1.3  # What it costs to fall with the last blow.
LEAST_COST = 0.2  # Keeps a ratio in bounds.

Way = tuple[Move, Upgrade]


class Bouts:
    """Foes who are a match for one hero, against whom that hero's choices are compared."""

    def __init__(self, hero: Hero) -> None:
        me = delver(hero)
        blow = max(force(move, me.stats) for move in hero.hero_class.moves if move.attacks) * 0.8
        self.each = []
        for rounds, pack in BOUTS:
            foes = tuple(_foe(blow * bulk, me.stats.health * might, m) for bulk, might, m in pack)
            self.each.append((rounds, foes, Reading(engine.begin((me, *foes)), HERO_SEAT)))

    def cost(self, hero: Hero) -> float:
        """The share of full health that the bouts would take, were they fought to the end."""
        me = delver(hero)
        health, mana = round(HEALTH * me.stats.health), round(MANA * me.stats.mana)
        me = replace(me, health=health, mana=mana)
        return sum(toll(me, foes, rounds, reading) for rounds, foes, reading in self.each)


def toll(
    me: Fighter, foes: Sequence[Fighter], rounds: int, reading: Reading | None = None
) -> float:
    """The share of full health that a fight would take, judged by its first rounds."""
    moves = tuple(_sure(move) for move in me.moves if move.stance not in ("potion", "flee"))
    fight, dice = engine.begin((replace(me, moves=moves), *foes)), AverageDice()
    reading, health = reading or Reading(fight, HERO_SEAT), State.of(me).health
    while not fight.outcome and fight.round <= rounds:
        standing = fight.foes(HERO_SEAT)
        intents = {seat: tactics.intent(fight, seat, dice) for seat in standing}
        picks = options(fight, HERO_SEAT, standing[:1])
        worths = reading.worths(fight, picks, intents)
        best = picks[worths.index(max(worths))]
        fight, _ = engine.play(fight, {HERO_SEAT: best, **intents}, dice)
    if fight.states[HERO_SEAT].health:
        return (health - reading.value(fight)) / me.stats.health
    # One who falls would have needed more health, the more of the foes' is left.
    left = sum(state.health for state in fight.states) / sum(foe.stats.health for foe in foes)
    return FALL / max(LEAST_COST, 1 - left)


@lru_cache(maxsize=1024)
def _saving(hero_class: HeroClass, relic: Relic | None, way: Way | None) -> float:
    """Tried once, by a new hero who can guard, and so cheap enough to judge what lies ahead."""
    novice = replace(new_hero("", hero_class), spells=(RULES.brace, *(way or ())[:1]))
    changed = replace(novice, relics=(relic,) if relic else ())
    changed = replace(changed, upgrades=((way[0].id, way[1]),) if way else ())
    bouts = Bouts(novice)
    before = bouts.cost(novice)
    return (before - bouts.cost(changed)) / max(before, LEAST_COST)


def relic_gain(hero: Hero, relic: Relic) -> float:
    """The share of a bout's cost that it saves a hero of this class. A curse's is below 0."""
    return _saving(hero.hero_class, relic, None)


def upgrade_gain(hero: Hero, way: Way) -> float:
    return _saving(hero.hero_class, None, way)


def _sure(move: Move) -> Move:
    """An attack with its average damage in place of its risk, so that no bout turns on luck."""
    if not move.attacks:
        return move
    return replace(move, power=rounded(move.power * move.accuracy / 100), accuracy=100)


def _foe(health: float, might: float, moves: tuple[Move, ...]) -> Fighter:
    stats = Stats(max(1, round(health)), 0, 52, dict.fromkeys(KINDS, might))
    return Fighter(name="", side=1, look=Look(""), stats=stats, moves=moves, tactic="cycle")


def _judge(hero: Hero, wanted: str) -> Callable[[Hero, str], float]:
    """The cost in a bout of what the hero could become, given the build that the change feeds."""
    bouts = Bouts(hero)

    def cost(changed: Hero, build: str) -> float:
        return bouts.cost(_with_room(hero, changed)) - STEERING * bool(wanted and build == wanted)

    return cost


def best_of(hero: Hero, choices: Iterable[tuple[Hero, str]], wanted: str = "") -> Hero:
    cost = _judge(hero, wanted)
    return min(choices, key=lambda choice: cost(*choice))[0]


def _with_room(hero: Hero, changed: Hero) -> Hero:
    """A new move is tried in place of the last one carried, if there is no room for both."""
    if len(hero.carried) < MOST_CARRIED or len(changed.known) == len(hero.known):
        return changed
    return replace(changed, shelved=tuple(m.id for m in hero.moves if m not in hero.carried[:-1]))


def packed(hero: Hero, used: Counter[int]) -> Hero:
    """A hero who has one move too many leaves behind the last, or one of those least `used`."""
    ids = [move.id for move in hero.wanted][: MOST_CARRIED + 1]
    choices = []
    spares = sorted(ids, key=lambda pk: (pk != ids[-1], used[pk]))
    for left in spares if len(ids) > MOST_CARRIED else ():
        with suppress(Refused):
            choices.append((spellbook.carrying(hero, set(ids) - {left}), ""))
    return best_of(hero, choices[:SPARES_TRIED]) if choices else hero


def best_upgrade(hero: Hero, ways: Sequence[Way], used: Counter[int], wanted: str) -> Way:
    """Among those of the moves most `used`, which are counted by their ids."""
    tried = sorted(ways, key=lambda way: (way[0].id in hero.shelved, -used[way[0].id]))
    cost, upgraded = _judge(hero, wanted), partial(spellbook.with_upgrade, hero)
    return min(tried[:UPGRADES_TRIED], key=lambda way: cost(upgraded(*way), way[1].build))
