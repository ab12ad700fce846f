"""What two fighters can do to each other, learnt in practice. The unit is a round's damage."""

from functools import cache, lru_cache

import msgspec
from msgspec.structs import replace

from dragons.rules.ai import practice, worth
from dragons.rules.ai.dice_tree import outcomes
from dragons.rules.ai.matrix import Solution, solve
from dragons.rules.ai.options import Options, Outlook, core_moves
from dragons.rules.combat.fight import WAIT, Fight, Fighter, Pick, Stats
from dragons.rules.combat.previews import blow_range
from dragons.rules.content import Look
from dragons.rules.moves import Move

SEATS = (0, 1)
SPARRING_ROUNDS = 12
REMEMBERED = 2048
THRIFT = 0.6  # Mana kept is worth this share of what practice makes of it.


class Matchup:
    """All that does not depend on health. Scores are for seat 0."""

    def __init__(self, first: Fighter, second: Fighter) -> None:
        self.bout = practice.bout(first, second)
        self.pace = (self._pace(0), self._pace(1))
        self.drain = (self._drain(0), self._drain(1))
        self.mana_price = (self._mana_price(0), self._mana_price(1))
        self.dearest = tuple(max((m.mana for m in f.moves), default=0) for f in (first, second))
        self.spending = (_spending(first), _spending(second))
        self.core = (core_moves(self.bout, 0), core_moves(self.bout, 1))
        self.blows = (self._blows(0), self._blows(1))
        self.faster = max(-1, min(1, first.stats.speed - second.stats.speed))
        self.exchange = cache(self._exchange)
        self.play = lru_cache(maxsize=REMEMBERED)(self._play)
        self.plan = lru_cache(maxsize=REMEMBERED)(self._plan)

    def _pace(self, seat: int) -> float:
        """The damage a round that a fighter can keep up with no mana in store."""
        me, foe = _without_windups(self.bout.fighters[seat]), self.bout.fighters[1 - seat]
        drained = practice.pace(replace(me, mana=me.stats.regain), foe, SPARRING_ROUNDS)
        return max(1, drained, practice.pace(me, foe, SPARRING_ROUNDS) / 3)

    def _drain(self, seat: int) -> float:
        """The health that a fighter loses in a round, the recoil of their own strikes included."""
        me, foe = self.bout.fighters[seat], self.bout.fighters[1 - seat]
        taken = self.pace[1 - seat]
        return max(taken / 4, taken + self.pace[seat] * practice.recoil(me, foe))

    def _mana_price(self, seat: int) -> float:
        """The damage that a point of mana in store adds to that."""
        me, foe = _without_windups(self.bout.fighters[seat]), self.bout.fighters[1 - seat]
        gain = practice.pace(me, foe, SPARRING_ROUNDS) - self.pace[seat]
        return THRIFT * max(0, gain) * SPARRING_ROUNDS / max(1, me.stats.mana)

    def _blows(self, seat: int) -> list[tuple[int, int, bool]]:
        """Each attack's damage, index and whether it needs winding up, the surest first."""
        moves = self.bout.fighters[seat].moves
        ranked = sorted(enumerate(moves), key=lambda m: (-m[1].accuracy, -m[1].priority))
        return [
            (blow_range(self.bout, seat, move, 1 - seat)[0], i, move.stance == "windup")
            for i, move in ranked
            if move.attacks
        ]

    def finisher(self, fight: Fight, seat: int, options: Options) -> int:
        """The surest move that would end the duel now, or WAIT."""
        health = fight.states[1 - seat].health
        for blow, index, slow in self.blows[seat]:
            if (
                blow >= health
                and index in options.moves
                and (not slow or index == options.wound_up)
            ):
                return index
        return WAIT

    def can_guard(self, seat: int, options: Options) -> bool:
        moves = self.bout.fighters[seat].moves
        return any(index >= 0 and moves[index].stance == "guard" for index in options.moves)

    def life(self, fight: Fight, seat: int) -> float:
        """How many rounds a fighter can expect to last."""
        me, foe, pace = fight.states[seat], 1 - seat, self.drain[seat]
        rounds = me.health / pace
        if price := self.mana_price[foe]:
            # The foe's mana runs out first, or else this fighter's health does.
            all_spent = rounds - fight.states[foe].mana * price / pace
            rounds = max(all_spent, me.health / (pace + self.spending[foe] * price))
        if me.statuses:
            lost = worth.rounds_lost(fight, seat, max(0, rounds))
            rounds += (practice.net_health(fight, seat) - me.health) / pace - lost
        return rounds

    def lead(self, fight: Fight) -> float:
        return self.life(fight, 0) - self.life(fight, 1)

    def _exchange(self, *moves: tuple[int, bool]) -> float:
        """The lead gained when two moves meet. Each is its index, and whether it is unleashed."""
        states = tuple(
            replace(state, wound_up=index if unleashed else None, mana=mana)
            for state, (index, unleashed), mana in zip(
                self.bout.states, moves, self.dearest, strict=True
            )
        )
        fight = replace(self.bout, states=states)
        branches = outcomes(fight, {seat: Pick(moves[seat][0]) for seat in SEATS})
        before = self.lead(fight)
        return sum(chance * (self.lead(after) - before) for chance, after in branches)

    def payoffs(self, mine: Options, theirs: Options) -> list[list[float]]:
        columns = [(index, index == theirs.wound_up) for index in theirs.moves]
        return [[self.exchange((i, i == mine.wound_up), j) for j in columns] for i in mine.moves]

    def _play(self, mine: Options, theirs: Options) -> Solution:
        """Sound play for one round between these options, and the lead that it gains."""
        return solve(self.payoffs(mine, theirs))

    def _plan(self, mine: Outlook, theirs: Outlook) -> Solution:
        """The same, counting what a wind-up begun now would threaten in the round after."""
        plain = self.play(mine.later, theirs.later).value
        my_threats = {
            index: self.play(Options(mine.later.moves, index), theirs.later).value - plain
            for index in self._windups(0, mine.now)
        }
        their_threats = {
            index: self.play(mine.later, Options(theirs.later.moves, index)).value - plain
            for index in self._windups(1, theirs.now)
        }
        columns = [their_threats.get(index, 0) for index in theirs.now.moves]
        return solve(
            [
                [my_threats.get(i, 0) + a + b for a, b in zip(row, columns, strict=True)]
                for i, row in zip(mine.now.moves, self.payoffs(mine.now, theirs.now), strict=True)
            ]
        )

    def _windups(self, seat: int, options: Options) -> list[int]:
        moves = self.bout.fighters[seat].moves
        fresh = (i for i in options.moves if i >= 0 and i != options.wound_up)
        return [index for index in fresh if moves[index].stance == "windup"]


def _without_windups(fighter: Fighter) -> Fighter:
    """No real foe waits for one, so they set the pace only of a fighter with no other attack."""
    quick = tuple(move for move in fighter.moves if move.attacks and move.stance != "windup")
    return replace(fighter, moves=quick or fighter.moves)


def _spending(fighter: Fighter) -> float:
    """The most mana that attacks can use in a round, on average."""
    costs = [(m.mana, m.mana / (m.cooldown + 1)) for m in fighter.moves if m.attacks]
    return min(max((cost for cost, _ in costs), default=0), sum(rate for _, rate in costs))


def matchup_of(fight: Fight) -> Matchup:
    """A duel's matchup, remembered for as long as fighters with the same numbers keep coming."""
    if len(fight.fighters) != len(SEATS):
        raise ValueError("Only a duel can be thought through.")
    return _studied(msgspec.msgpack.encode([(f.stats, f.moves) for f in fight.fighters]))


@lru_cache(maxsize=32)
def _studied(numbers: bytes) -> Matchup:
    pair = msgspec.msgpack.decode(numbers, type=list[tuple[Stats, tuple[Move, ...]]])
    return Matchup(*(Fighter(name="", side=0, look=Look(""), stats=s, moves=m) for s, m in pair))
