"""Looking ahead in a duel: seat 0's chance to win after each pair of moves."""

from functools import lru_cache
from math import sqrt, tanh

import msgspec

from dragons.rules.ai.dice_tree import outcomes
from dragons.rules.ai.drift import drift
from dragons.rules.ai.matchup import SEATS, matchup_of
from dragons.rules.ai.matrix import against
from dragons.rules.ai.options import Options, Outlook, options_of, outlook_of
from dragons.rules.combat.fight import WAIT, Fight, Pick

WIDTH = 6  # The most moves of one fighter that are thought through.

# Fitted to the results of simulated duels. `dragons simulate review` shows how well.
STEEPNESS = 1.05  # How fast a lead, in rounds, turns into a win.
LAST_ROUNDS = 0.25  # The doubt that remains however near the end is.
DRIFT = 0.75  # How much of the drift is gained in each round that is left.
INITIATIVE = 0.2  # The lead that acting first is worth.
OVERDUE = 3  # A duel that lasts this many times its due is drifting towards a draw.
UNGUARDED, GUARDED = 0.98, 0.38  # How surely a finishing blow ends it.


class Payoffs(msgspec.Struct, frozen=True):
    """Seat 0's chance to win when its move (a row) meets seat 1's (a column)."""

    moves: tuple[tuple[int, ...], tuple[int, ...]]
    chances: list[list[float]]

    def seen_by(self, seat: int) -> list[list[float]]:
        """The same with this seat's moves as the rows, and its own chances."""
        if seat == 0:
            return self.chances
        return [[1 - chance for chance in column] for column in zip(*self.chances, strict=True)]


class Lookahead:
    """Thinks about the positions of one duel. A draw counts as half a win."""

    def __init__(self, fight: Fight, width: int = WIDTH) -> None:
        self.matchup, self.width = matchup_of(fight), width
        lives = (fight.fighters[s].stats.health / self.matchup.drain[s] for s in SEATS)
        self.patience = OVERDUE * (1 + min(lives))
        self.drift = DRIFT * drift(self.matchup)
        self.known: dict[object, tuple[Options, Outlook]] = {}

    def payoffs(self, fight: Fight) -> Payoffs:
        rows, columns = (self._shortlist(fight, seat) for seat in SEATS)
        return Payoffs((rows, columns), [[self.after(fight, i, j) for j in columns] for i in rows])

    def after(self, fight: Fight, mine: int, theirs: int) -> float:
        """The chance once these moves are picked and before the dice are rolled."""
        branches = outcomes(fight, {0: Pick(mine), 1: Pick(theirs)})
        return sum(chance * self.glance(after) for chance, after in branches)

    def glance(self, fight: Fight) -> float:
        """The chance as a race: who lasts longer, and who is better placed for the next round."""
        if fight.outcome:
            winner = fight.outcome.winner
            return 0.5 if winner is None else float(winner == fight.fighters[0].side)
        matchup = self.matchup
        mine, my_outlook = self._options(fight, 0)
        theirs, their_outlook = self._options(fight, 1)
        my_life, their_life = matchup.life(fight, 0), matchup.life(fight, 1)
        edge = matchup.plan(my_outlook, their_outlook).value
        lead = my_life - their_life + edge + INITIATIVE * matchup.faster
        rounds = max(0, min(my_life, their_life)) + LAST_ROUNDS
        lead += self.drift * rounds
        rounds_left = fight.rules.rounds + 1 - fight.round
        in_time = min(1, rounds_left / rounds, self.patience / fight.round) ** 2
        # Never quite certain, so that winning now is always better than winning later.
        race = 0.5 + 0.499 * in_time * tanh(STEEPNESS * lead / sqrt(rounds))
        return self._with_finishers(fight, (mine, theirs), race)

    def _with_finishers(self, fight: Fight, options: tuple[Options, Options], race: float) -> float:
        blows = [self.matchup.finisher(fight, seat, options[seat]) for seat in SEATS]
        if blows == [WAIT, WAIT]:
            return race
        chance = race
        for share, after in outcomes(fight, {0: Pick(blows[0]), 1: Pick(blows[1])}):
            if after.outcome:
                loser = int(after.states[0].health > 0)
                sure = GUARDED if self.matchup.can_guard(loser, options[loser]) else UNGUARDED
                chance += share * sure * (self.glance(after) - race)
        return chance

    def _options(self, fight: Fight, seat: int) -> tuple[Options, Outlook]:
        me = fight.states[seat]
        stuns = tuple([a.until for a in me.statuses if a.status.stuns]) if me.statuses else ()
        key = (seat, fight.round, me.ready_at, me.mana, me.wound_up, stuns)
        if key not in self.known:
            outlook = outlook_of(fight, seat, self.matchup.core[seat])
            self.known[key] = options_of(fight, seat), outlook
        return self.known[key]

    def _shortlist(self, fight: Fight, seat: int) -> tuple[int, ...]:
        """Of many moves: a finisher, those that sound play uses, those that do best against it."""
        options = self._options(fight, 0)[0], self._options(fight, 1)[0]
        moves = options[seat].moves
        if len(moves) <= self.width:
            return moves
        sound, payoffs = self.matchup.play(*options), self.matchup.payoffs(*options)
        if seat:
            mix = sound.columns
            gains = [-loss for loss in against(list(zip(*payoffs, strict=True)), sound.rows)]
        else:
            mix, gains = sound.rows, against(payoffs, sound.columns)
        finisher = self.matchup.finisher(fight, seat, options[seat])
        finishes = [move == finisher for move in moves]
        ranked = sorted(zip(finishes, mix, gains, moves, strict=True), reverse=True)
        return tuple(sorted(move for *_, move in ranked[: self.width]))


def payoffs_of(fight: Fight) -> Payoffs:
    """A position's payoffs, worked out once when both seats ask for it."""
    return _payoffs(msgspec.msgpack.encode(fight))


@lru_cache(maxsize=256)
def _payoffs(position: bytes) -> Payoffs:
    fight = msgspec.msgpack.decode(position, type=Fight)
    return Lookahead(fight).payoffs(fight)
