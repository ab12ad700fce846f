"""A finished duel, gone over by the Dragon Master's look-ahead."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from dragons.rules.engine import move_of
from dragons.rules.fight import TIMEOUT, Fight, Pick
from dragons.rules.mind.lookahead import Lookahead, Table
from dragons.rules.mind.matchup import SEATS
from dragons.rules.mind.matrix import solve

CLEARLY = 0.05  # The least gain for which another move is called better.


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


def review(start: Fight, history: Sequence[Mapping[int, Pick]], after: Sequence[Fight]) -> Review:
    """Review a duel from the picks of each round and the fight after each.

    A duel that ended in a surrender ends at the chance that it then stood at.
    """
    fights, lookahead = [start, *after], Lookahead(start)
    tables = {f.round: lookahead.table(f) for f in fights if not f.outcome}
    seen = [
        lookahead.glance(f) if f.outcome else solve(tables[f.round].chances).value for f in fights
    ]
    sign = 1 if start.fighters[0].side == 0 else -1
    chances = tuple(chance if sign == 1 else 1 - chance for chance in seen)
    swings, mistakes = [], []
    for index, (fight, picks) in enumerate(zip(fights[:-1], history, strict=True)):
        luck = 0.0
        if all(pick.move != TIMEOUT for pick in picks.values()):
            expected = lookahead.after(fight, picks[0].move, picks[1].move)
            luck = sign * (lookahead.glance(fights[index + 1]) - expected)
            mistakes += _mistakes(lookahead, fight, tables[fight.round], picks)
        moves = _name(fight, 0, picks[0].move), _name(fight, 1, picks[1].move)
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


def _mistakes(
    lookahead: Lookahead, fight: Fight, table: Table, picks: Mapping[int, Pick]
) -> list[Mistake]:
    found = []
    for seat in SEATS:
        sound, played = solve(table.seen_by(seat)), picks[seat].move
        replies = zip(sound.columns, table.moves[1 - seat], strict=True)
        got = sum(
            share
            * (
                1 - lookahead.after(fight, reply, played)
                if seat
                else lookahead.after(fight, played, reply)
            )
            for share, reply in replies
            if share
        )
        if (gain := sound.value - got) >= CLEARLY:
            _, better = max(zip(sound.rows, table.moves[seat], strict=True))
            names = _name(fight, seat, played), _name(fight, seat, better)
            found.append(Mistake(fight.round, seat, *names, gain))
    return found


def _turning_point(swings: Sequence[Swing], end: float) -> int | None:
    ahead = 1 if end >= 0.5 else -1
    gains = [(ahead * (s.choices + s.luck), s.round) for s in swings if all(s.moves)]
    gain, when = max(gains, default=(0, 0))
    return when if gain >= CLEARLY else None
