"""A finished duel, gone over by the Dragon Master's look-ahead."""

from collections.abc import Sequence
from math import isqrt

from msgspec import Struct

from dragons.rules.ai.lookahead import WIDTH, Lookahead, Payoffs
from dragons.rules.ai.matchup import SEATS
from dragons.rules.ai.matrix import solve
from dragons.rules.combat.fight import TIMEOUT, Fight, Pick, Picks, move_of

CLEARLY = 0.08  # The least change in a chance that is worth a remark.
# A long duel is gone over with fewer moves a round, so that any review is about as quick.
PAIRS, NARROWEST = 2400, 3


class Swing(Struct, frozen=True):
    """How a round moved side 0's chance: `choices` by the two picks, then `luck` by the dice."""

    round: int
    moves: tuple[str, str]  # By seat. Empty for one who ran out of time.
    choices: float
    luck: float


class Mistake(Struct, frozen=True):
    """Against a sound foe whose pick is unknown, `better` adds `gain` to this seat's chance."""

    round: int
    seat: int
    played: str
    better: str
    gain: float


class Review(Struct, frozen=True):
    """Chances are side 0's, from 0 to 1, between two strong players. A draw counts as a half."""

    chances: tuple[float, ...]  # Before each round, and at the end.
    swings: tuple[Swing, ...]  # One for each round.
    turning_point: int | None  # The round that did most for whoever ended ahead.
    mistakes: tuple[Mistake, ...]  # Both seats', by round.
    luck: float  # What the dice gave side 0 in all, or took from it.
    choices: float  # Likewise for the picks. The two add up to the last chance less the first.
    luck_share: float  # The dice's share of all the movement, either way.


def review(start: Fight, history: Sequence[Picks], after: Sequence[Fight]) -> Review:
    """Review a duel from the picks of each round and the fight after each.

    Seat 0 is on side 0. A duel that ended in a surrender ends at the chance that it then stood at.
    """
    fights = [start, *after]
    lookahead = Lookahead(start, max(NARROWEST, min(WIDTH, isqrt(PAIRS // len(fights)))))
    matrices = [None if fight.outcome else lookahead.payoffs(fight) for fight in fights]
    chances = tuple(
        solve(payoffs.chances).value if payoffs else lookahead.glance(fight)
        for fight, payoffs in zip(fights, matrices, strict=True)
    )
    swings, mistakes = [], []
    for index, (fight, picks) in enumerate(zip(fights[:-1], history, strict=True)):
        first, second, luck = picks[0].move, picks[1].move, 0.0
        if (payoffs := matrices[index]) and TIMEOUT not in (first, second):
            luck = lookahead.glance(after[index]) - lookahead.after(fight, first, second)
            mistakes += [
                m for s in SEATS if (m := _mistake(lookahead, fight, payoffs, s, picks[s]))
            ]
        moves = _name(fight, 0, first), _name(fight, 1, second)
        swings.append(Swing(fight.round, moves, chances[index + 1] - chances[index] - luck, luck))
    by_dice, by_picks = sum(abs(s.luck) for s in swings), sum(abs(s.choices) for s in swings)
    return Review(
        chances=chances,
        swings=tuple(swings),
        turning_point=_turning_point(swings, chances[-1]),
        mistakes=tuple(mistakes),
        luck=sum(swing.luck for swing in swings),
        choices=sum(swing.choices for swing in swings),
        luck_share=by_dice / (by_dice + by_picks) if by_dice else 0,
    )


def _name(fight: Fight, seat: int, move: int) -> str:
    return "" if move == TIMEOUT else move_of(fight, seat, Pick(move)).name


def _mistake(
    lookahead: Lookahead, fight: Fight, payoffs: Payoffs, seat: int, pick: Pick
) -> Mistake | None:
    """Judged against the foe's sound mix, since the foe's real pick could not be known."""
    sound, got = solve(payoffs.seen_by(seat)), 0.0
    for share, reply in zip(sound.columns, payoffs.moves[1 - seat], strict=True):
        if share and seat:
            got += share * (1 - lookahead.after(fight, reply, pick.move))
        elif share:
            got += share * lookahead.after(fight, pick.move, reply)
    if (gain := sound.value - got) < CLEARLY:
        return None
    _, better = max(zip(sound.rows, payoffs.moves[seat], strict=True))
    return Mistake(
        fight.round, seat, _name(fight, seat, pick.move), _name(fight, seat, better), gain
    )


def _turning_point(swings: Sequence[Swing], end: float) -> int | None:
    ahead = 1 if end >= 0.5 else -1
    gains = [(ahead * (s.choices + s.luck), s.round) for s in swings if all(s.moves)]
    gain, when = max(gains, default=(0, 0))
    return when if gain >= CLEARLY else None
