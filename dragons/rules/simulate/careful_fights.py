"""How a careful player picks in a dungeon fight: each move is played through the engine."""

from collections.abc import Mapping, Sequence
from random import Random

from dragons.rules.ai.matrix import solve
from dragons.rules.ai.reading import Foreseen, Reading, options
from dragons.rules.combat import engine
from dragons.rules.combat.fight import Fight, Pick, legal_moves
from dragons.rules.dungeon.aftermath import HERO_SEAT


def careful_pick(fight: Fight, intents: Mapping[int, Pick], *, can_recover: bool) -> Pick:
    reading, foes = Reading(fight, HERO_SEAT), fight.foes(HERO_SEAT)
    picks = options(fight, HERO_SEAT, foes)
    if not intents:
        return _against_a_mind(reading, fight, picks, foes[0])
    worths, last = reading.worths(fight, picks, intents), len(fight.fighters[HERO_SEAT].moves) - 1
    if can_recover and last in legal_moves(fight, HERO_SEAT) and reading.hopeless(fight):
        fled, _ = engine.play(fight, {HERO_SEAT: Pick(last), **intents}, Foreseen())
        if fled.outcome and fled.outcome.how == "flight":
            return Pick(last)
    return picks[worths.index(max(worths))]


def _against_a_mind(reading: Reading, fight: Fight, picks: Sequence[Pick], foe: int) -> Pick:
    """The soundest mix, against a foe who shows no intent."""
    worst = -2.0 * fight.states[HERO_SEAT].stats.health + reading.value(fight)
    replies = [reading.worths(fight, picks, {foe: Pick(i)}) for i in legal_moves(fight, foe)]
    mix = solve([[max(worst, worth) for worth in row] for row in zip(*replies, strict=True)]).rows
    return Random(str([(fight.round, s.health) for s in fight.states])).choices(picks, mix)[0]
