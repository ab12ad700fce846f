"""Duels between two fighters, each played by a policy."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from math import sqrt
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.ai import DIFFICULTIES, choose
from dragons.rules.combat import engine
from dragons.rules.combat.fight import Fight, Fighter, Picks, move_of
from dragons.rules.combat.fighters import kit_fighter
from dragons.rules.content import Catalog, Loadout
from dragons.rules.dice import QuickDice
from dragons.rules.heroes.hero import Hero
from dragons.rules.simulate import batches
from dragons.rules.simulate.playing import Played, play_out

# Each policy is a difficulty of the Dragon Master's.
POLICIES = {"random" if key == "classic" else key: key for key in DIFFICULTIES}
Z = 1.96  # The standard deviations within which 95% of results fall.


class Side(Struct, frozen=True):
    fighter: Fighter
    policy: str = "best"
    peers: tuple[Fighter, ...] = ()  # Others of its kind. Each duel draws one of them all.
    dealt: bool = False  # Against another such side, it has whichever the first drew.


class Duel(Struct, frozen=True):
    winner: int | None
    rounds: int
    health_left: float  # The winner's, as a share.
    picks: tuple[Counter[str], Counter[str]]


class Report(Struct, frozen=True):
    """Shares run from 0 to 1. A margin is half the width of a share's 95% interval."""

    battles: int
    a_wins: float
    b_wins: float
    draws: float
    a_margin: float
    b_margin: float
    median_rounds: float
    median_health_left: float  # The winner's, as a share of full health.
    a_moves: dict[str, float]
    b_moves: dict[str, float]


def bearer(loadout: Loadout, catalog: Catalog, health_factor: int = 1) -> Fighter:
    """Someone who fights with a loadout."""
    hero_class = catalog.classes[catalog.kits[loadout.kit_id].hero_class_id]
    hero = Hero(name=loadout.name or hero_class.name, hero_class=hero_class, experience=0)
    return kit_fighter(hero, loadout, catalog, 0, health_factor)


def play_duel(a: Side, b: Side, seed: str) -> Played:
    dice = QuickDice(seed)
    minds = [(POLICIES[side.policy], dice.getrandbits(64)) for side in (a, b)]

    def players(fight: Fight, intents: Picks, history: Sequence[Picks]) -> Picks:
        return {s: choose(mind, fight, s, history, own) for s, (mind, own) in enumerate(minds)}

    drawn = [dice.choice((s.fighter, *s.peers)) if s.peers else s.fighter for s in (a, b)]
    if a.dealt and b.dealt:
        drawn[1] = drawn[0]
    pair = (replace(fighter, side=seat, tactic=None) for seat, fighter in enumerate(drawn))
    return play_out(engine.begin(tuple(pair)), players, dice)


def duel(a: Side, b: Side, seed: str) -> Duel:
    played = play_duel(a, b, seed)
    end, history = played.end, played.history
    first, second = (
        Counter(move_of(end, seat, picks[seat]).name for picks in history) for seat in (0, 1)
    )
    left = max(state.health / state.stats.health for state in end.states)
    return Duel(end.outcome.winner if end.outcome else None, len(history), left, (first, second))


def margin(share: float, trials: int, drawn_from: int = 0) -> float:
    """Half the width of Wilson's 95% interval, which is not 0 at a share of 0 or 1.

    Fighters who are `drawn_from` a sample bring its luck, which no number of trials takes out.
    """
    count = 1 / (1 / trials + 1 / drawn_from) if drawn_from else trials
    return Z * sqrt(share * (1 - share) * count + Z * Z / 4) / (count + Z * Z)


def simulate(
    a: Side,
    b: Side,
    battles: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: batches.Progress | None = None,
) -> Report:
    duels = batches.run(partial(duel, a, b), battles, seed, executor, progress)
    wins, peers = Counter(each.winner for each in duels), len(a.peers) + len(b.peers)
    return Report(
        battles=battles,
        a_wins=wins[0] / battles,
        b_wins=wins[1] / battles,
        draws=wins[None] / battles,
        a_margin=margin(wins[0] / battles, battles, peers),
        b_margin=margin(wins[1] / battles, battles, peers),
        median_rounds=median(each.rounds for each in duels),
        median_health_left=median([d.health_left for d in duels if d.winner is not None] or [0]),
        a_moves=_shares(a.fighter, [each.picks[0] for each in duels]),
        b_moves=_shares(b.fighter, [each.picks[1] for each in duels]),
    )


def _shares(fighter: Fighter, picks: Sequence[Counter[str]]) -> dict[str, float]:
    total = Counter({move.name: 0 for move in fighter.moves})
    for each in picks:
        total.update(each)
    return {name: count / total.total() for name, count in total.items()}
