"""Reading an opponent: which of a few habits best explains their picks so far."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from dragons.rules.ai.dice_tree import passing
from dragons.rules.ai.matchup import matchup_of
from dragons.rules.ai.options import options_of
from dragons.rules.ai.practice import hardest_hit
from dragons.rules.combat.fight import WAIT, Fight, Pick, Picks

MEMORY = 16  # Rounds.
PRIOR = {
    "sound": 0.62,  # No habit at all: mixes as a strong player would.
    "careless": 0.13,  # Picks anything.
    "greedy": 0.13,  # Picks the most damage.
    "favourite": 0.06,  # Picks what they picked before.
    "routine": 0.03,  # Follows a move of their own with the same move as last time.
    "answer": 0.03,  # Follows a move of the other's with the same move as last time.
}
CHANGE_OF_HEART = 0.02  # The chance, each round, that they take up another habit.
LOOSELY, STRICTLY = 0.7, 0.1  # How much room a guess leaves for any other move.

Mix = dict[int, float]


def _mix(weights: Mapping[int, float], moves: Sequence[int], slack: float) -> Mix:
    share = slack / len(moves)
    total = slack + sum(weights.get(move, 0) for move in moves)
    return {move: (weights.get(move, 0) + share) / total for move in moves}


class _Reader:
    def __init__(self, fight: Fight, seat: int) -> None:
        self.matchup, self.seat = matchup_of(fight), seat
        self.belief = PRIOR
        self.cues: dict[str, int | None] = {"favourite": None, "routine": None, "answer": None}
        self.seen: defaultdict[object, Counter[int]] = defaultdict(Counter)

    def guesses(self, fight: Fight) -> dict[str, Mix]:
        """What each habit would pick."""
        options = options_of(fight, 0), options_of(fight, 1)
        moves, sound = options[self.seat].moves, self.matchup.play(*options)
        weights = dict(zip(moves, sound.columns if self.seat else sound.rows, strict=True))
        return {
            "sound": _mix(weights, moves, LOOSELY),
            "careless": _mix({}, moves, LOOSELY),
            "greedy": _mix({hardest_hit(fight, self.seat).move: 1}, moves, STRICTLY),
            **{h: _mix(self.seen[h, cue], moves, LOOSELY) for h, cue in self.cues.items()},
        }

    def watch(self, fight: Fight, picks: Picks) -> None:
        guesses, move = self.guesses(fight), picks[self.seat].move
        if move in guesses["careless"]:
            fits = {habit: self.belief[habit] * guesses[habit][move] for habit in PRIOR}
            kept = (1 - CHANGE_OF_HEART) / sum(fits.values())
            self.belief = {h: kept * fit + CHANGE_OF_HEART * PRIOR[h] for h, fit in fits.items()}
        for situation in self.cues.items():
            self.seen[situation][move] += 1
        self.cues |= {"routine": move, "answer": picks[1 - self.seat].move}


def read(fight: Fight, seat: int, history: Sequence[Picks]) -> tuple[float, Mix]:
    """How sure it is that `seat` plays by habit, and what they would then pick."""
    reader = _Reader(fight, seat)
    # Playing the picks over in a bout shows which moves were ready, with no need of the dice.
    replay = reader.matchup.bout
    for picks in history[-MEMORY:]:
        reader.watch(replay, picks)
        moves = {s: Pick(pick.move if pick.move >= 0 else WAIT) for s, pick in picks.items()}
        after = passing(replay, moves)
        replay = replay if after.outcome else after
    guesses = reader.guesses(fight)
    habits = {habit: weight for habit, weight in reader.belief.items() if habit != "sound"}
    sureness = sum(habits.values())
    return sureness, {
        move: sum(weight * guesses[habit][move] for habit, weight in habits.items()) / sureness
        for move in guesses["careless"]
    }
