"""Reading an opponent: which of a few habits best explains their picks so far."""

from collections import Counter
from collections.abc import Mapping, Sequence

from dragons.rules.fight import WAIT, Fight, Pick
from dragons.rules.forks import outcomes
from dragons.rules.mind.matchup import Matchup, stance_of
from dragons.rules.sparring import hardest_hit

MEMORY = 24  # Rounds.
# How likely each habit is thought before any move is seen.
PRIOR = {
    "sound": 10.0,
    "careless": 2.0,
    "greedy": 2.0,
    "favourite": 1.0,
    "routine": 0.5,
    "answer": 0.5,
}
SLIP = {"sound": 0.4, "greedy": 0.1}
FADING = 0.9

Mix = dict[int, float]


def _mix(weights: Mapping[int, float], moves: Sequence[int], slack: float) -> Mix:
    share = slack / len(moves)
    total = slack + sum(weights.get(move, 0) for move in moves)
    return {move: (weights.get(move, 0) + share) / total for move in moves}


class _Reader:
    def __init__(self, matchup: Matchup, seat: int) -> None:
        self.matchup, self.seat = matchup, seat
        self.seen: dict[object, Counter[int]] = {}
        self.last: Mapping[int, Pick] = {}

    def cues(self) -> dict[str, object]:
        own, other = (self.last[s].move if self.last else None for s in (self.seat, 1 - self.seat))
        return {"favourite": (), "routine": ("after own", own), "answer": ("after other", other)}

    def guesses(self, fight: Fight) -> dict[str, Mix]:
        stances = stance_of(fight, 0), stance_of(fight, 1)
        moves, sound = stances[self.seat].moves, self.matchup.play(*stances)
        weights = dict(zip(moves, sound.columns if self.seat else sound.rows, strict=True))
        return {
            "sound": _mix(weights, moves, 0.7),
            "careless": _mix({}, moves, 1),
            "greedy": _mix({hardest_hit(fight, self.seat).move: 1}, moves, 0.1),
            **{h: _mix(self.seen.get(cue, {}), moves, 0.7) for h, cue in self.cues().items()},
        }

    def note(self, picks: Mapping[int, Pick]) -> None:
        for cue in self.cues().values():
            self.seen.setdefault(cue, Counter())[picks[self.seat].move] += 1
        self.last = picks


def read(
    matchup: Matchup, fight: Fight, seat: int, history: Sequence[Mapping[int, Pick]]
) -> tuple[float, Mix]:
    """How sure it is that `seat` plays by habit, and what they would then pick."""
    reader, belief, replay = _Reader(matchup, seat), dict(PRIOR), matchup.bout
    for picks in history[-MEMORY:]:
        guesses, move = reader.guesses(replay), picks[seat].move
        if move in guesses["careless"]:
            belief = {habit: belief[habit] * guess[move] for habit, guess in guesses.items()}
        reader.note(picks)
        _, replay = outcomes(replay, {s: Pick(max(p.move, WAIT)) for s, p in picks.items()})[0]
    guesses = reader.guesses(fight)
    sound = belief.pop("sound")
    total = sum(belief.values())
    mix = {
        move: sum(weight * guesses[habit][move] for habit, weight in belief.items()) / total
        for move in guesses["careless"]
    }
    return total / (total + sound), mix
