"""What sound play gains in each round of a matchup, beyond what the race counts.

The race supposes that both hit their hardest at a foe who waits. That overlooks guards, feints
and wind-ups, and whatever asks about health or a status.
"""

from functools import lru_cache
from random import Random
from statistics import fmean

from msgspec.structs import replace

from dragons.rules.ai.dice_tree import AverageDice
from dragons.rules.ai.matchup import SEATS, Matchup
from dragons.rules.ai.matrix import against
from dragons.rules.ai.options import outlook_of
from dragons.rules.combat import engine
from dragons.rules.combat.fight import Fight, Pick

BOUTS, ROUNDS = 4, 10


def _worn_down(fight: Fight, share: float) -> Fight:
    states = (replace(state, health=int(share * state.stats.health)) for state in fight.states)
    return replace(fight, states=tuple(states))


@lru_cache(maxsize=32)
def drift(matchup: Matchup) -> float:
    """Seat 0's gain in lead, in practice bouts in which both lose health at an even rate."""
    first, second = matchup.bout.fighters
    if (first.stats, first.moves) == (second.stats, second.moves):
        return 0
    random, dice, gains = Random(0), AverageDice(), []
    for _ in range(BOUTS):
        fight = matchup.bout
        for played in range(ROUNDS):
            fight = _worn_down(fight, 1 - (played + 0.5) / ROUNDS)
            mine, theirs = (outlook_of(fight, seat, matchup.core[seat]) for seat in SEATS)
            sound, payoffs = matchup.plan(mine, theirs), matchup.payoffs(mine.now, theirs.now)
            [i], [j] = (random.choices(range(len(m)), m) for m in (sound.rows, sound.columns))
            picks = {0: Pick(mine.now.moves[i]), 1: Pick(theirs.now.moves[j])}
            after, _ = engine.play(fight, picks, dice)
            if after.outcome:
                break
            # What came of this one guess is luck.
            [usual] = against([against(payoffs, sound.columns)], sound.rows)
            gains.append(matchup.lead(after) - matchup.lead(fight) - (payoffs[i][j] - usual))
            fight = after
    return fmean(gains or [0])
