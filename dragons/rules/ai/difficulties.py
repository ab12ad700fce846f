"""The Dragon Master's ways of playing, from the gentlest to the hardest."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct

from dragons.rules.ai import habits
from dragons.rules.ai.lookahead import Payoffs, payoffs_of
from dragons.rules.ai.matrix import against, solve
from dragons.rules.ai.practice import hardest_hit
from dragons.rules.combat.fight import Fight, Pick, Picks, legal_moves

History = Sequence[Picks]

SLIPS = 0.2  # The share of its picks that the wily Dragon Master makes without thinking.
MAX_TRUST = 0.9  # Even the plainest habit may be bait.


def _at_random(fight: Fight, seat: int, history: History, random: Random) -> int:
    return random.choice(legal_moves(fight, seat))


def _greedy(fight: Fight, seat: int, history: History, random: Random) -> int:
    return hardest_hit(fight, seat).move


def _wily(fight: Fight, seat: int, history: History, random: Random) -> int:
    if random.random() < SLIPS:
        return _at_random(fight, seat, history, random)
    payoffs = payoffs_of(fight)
    return random.choices(payoffs.moves[seat], solve(payoffs.seen_by(seat)).rows)[0]


def best_mix(fight: Fight, seat: int, history: History, payoffs: Payoffs) -> list[float]:
    """The best mix against a foe who follows their habit or, failing that, replies perfectly."""
    chances = payoffs.seen_by(seat)
    sureness, guess = habits.read(fight, 1 - seat, history)
    trust = MAX_TRUST * sureness
    if_habit = against(chances, [guess[move] for move in payoffs.moves[1 - seat]])
    blended = [
        [(1 - trust) * chance + trust * habitual for chance in row]
        for row, habitual in zip(chances, if_habit, strict=True)
    ]
    return solve(blended).rows


def _best(fight: Fight, seat: int, history: History, random: Random) -> int:
    payoffs = payoffs_of(fight)
    return random.choices(payoffs.moves[seat], best_mix(fight, seat, history, payoffs))[0]


class Difficulty(Struct, frozen=True):
    name: str
    blurb: str
    think: Callable[[Fight, int, History, Random], int]


DIFFICULTIES = {
    "classic": Difficulty("Classic", "Picks its moves at random.", _at_random),
    "greedy": Difficulty("Fierce", "Always hits as hard as it can. Use that against it.", _greedy),
    "wily": Difficulty("Wily", "Thinks ahead and bluffs, but slips now and then.", _wily),
    "best": Difficulty("Merciless", "Thinks ahead, bluffs, and learns your habits.", _best),
}
LAST_BOSS = "wily"  # How he plays at the bottom of the dungeon.


def choose(difficulty: str, fight: Fight, seat: int, history: History, seed: int) -> Pick:
    """A legal pick in a duel. `history` holds the picks of the rounds that are over."""
    # The round is mixed in, so that a seed kept for a whole battle does not repeat its draws.
    random = Random(f"{seed}:{fight.round}")
    return Pick(DIFFICULTIES[difficulty].think(fight, seat, history, random))
