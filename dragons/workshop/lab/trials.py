"""One fight or one run, played by the game's simulation, as a sample of numbers."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean

from dragons.rules.ai.practice import hardest_hit
from dragons.rules.combat import engine
from dragons.rules.combat.fight import Fight, Fighter, Picks, move_of
from dragons.rules.content import Catalog, HeroClass
from dragons.rules.dice import QuickDice, draw
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.vitals import rested
from dragons.rules.simulate import delves, duels
from dragons.rules.simulate.careful import Careful
from dragons.rules.simulate.careful_fights import careful_pick
from dragons.rules.simulate.playing import play_out, play_together
from dragons.workshop.lab.measuring import Sample

WINS, ROUNDS, HEALTH_LOST, DEPTH = "Wins", "Rounds", "Health lost", "Depth reached"
KILLER = "Killer"  # The id of the monster that led the fatal room, or 0.


def career(catalog: Catalog, deepest: int, hero_class: HeroClass) -> list[Hero]:
    """A careful hero before each room down to this depth, who is revived if they fall."""
    run = Careful(hero_class, catalog, "lab")
    heroes = [run.hero]
    while len(heroes) < deepest:
        run.walk_on()
        run.hero = rested(run.hero)
        heroes.append(run.hero)
    return [heroes[0], *heroes[:-1]]


def _fought(fighters: tuple[Fighter, ...], seed: str) -> tuple[Fight, Counter[str]]:
    """Heroes against monsters, and the first hero's picks. A party just hits its hardest."""

    def party(fight: Fight, intents: Picks, history: Sequence[Picks]) -> Picks:
        return {seat: hardest_hit(fight, seat) for seat in fight.alive(0)}

    fight, dice = engine.begin(fighters), QuickDice(seed)
    if fighters[1].side:
        played = play_together(fight, [partial(careful_pick, can_recover=False)], dice)
    else:
        played = play_out(fight, party, dice)
    names = (move_of(played.end, 0, picks[0]).name for picks in played.history if 0 in picks)
    return played.end, Counter(names)


def encounter(fighters: tuple[Fighter, ...], seed: str) -> Sample:
    fight, _ = _fought(fighters, seed)
    heroes = [c for c, f in zip(fight.states, fighters, strict=True) if f.side == 0]
    return {
        WINS: not fight.alive(1) and bool(fight.alive(0)),
        ROUNDS: fight.round - 1,
        HEALTH_LOST: 1 - fmean(hero.health / hero.stats.health for hero in heroes),
    }


def duel(pair: Sequence[Fighter], policy: str, seed: str) -> Sample:
    result = duels.duel(duels.Side(pair[0], policy), duels.Side(pair[1], policy), seed)
    won = result.winner == 0
    return {WINS: won, ROUNDS: result.rounds, HEALTH_LOST: 1 - won * result.health_left}


def run(plan: delves.Plan, catalog: Catalog, seed: str) -> Sample:
    result = delves.delve(plan, catalog, seed)
    killer = next((m.id for m in catalog.monsters.values() if m.name == result.killer), 0)
    rounds = fmean(result.fight_rounds or [0])
    return {WINS: result.won, ROUNDS: rounds, DEPTH: result.depth, KILLER: killer}


def _shares(fighter: Fighter, picked: Counter[str]) -> Sample:
    return {move.name: picked[move.name] / picked.total() for move in fighter.moves}


def picks_in_duels(fighter: Fighter, rivals: Sequence[Fighter], seed: str) -> Sample:
    rival = draw(QuickDice(seed), rivals)
    return _shares(fighter, duels.duel(duels.Side(fighter), duels.Side(rival), seed).picks[0])


def picks_in_rooms(fighter: Fighter, packs: Sequence[tuple[Fighter, ...]], seed: str) -> Sample:
    pack = draw(QuickDice(seed), packs)
    return _shares(fighter, _fought((fighter, *pack), seed)[1])
