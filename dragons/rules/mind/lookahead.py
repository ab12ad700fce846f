"""Looking ahead in a duel: seat 0's chance to win after each pair of moves."""

from math import sqrt, tanh

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.fight import WAIT, Fight, Pick
from dragons.rules.forks import outcomes
from dragons.rules.mind.matchup import SEATS, Matchup, Outlook, matchup_of, outlook_of
from dragons.rules.mind.matrix import against, solve

WIDTH = 6  # The most moves of one fighter that are thought through.
STEEPNESS = 1.35
LAST_ROUNDS = 0.25
STANCE = 0.8
INITIATIVE = 0.2
UNGUARDED = 0.98
GUARDED = 0.38


class Table(Struct, frozen=True):
    """Seat 0's chance to win when its move (a row) meets seat 1's (a column)."""

    moves: tuple[tuple[int, ...], tuple[int, ...]]
    chances: list[list[float]]

    def seen_by(self, seat: int) -> list[list[float]]:
        """The same with this seat's moves as the rows, and its own chances."""
        if seat == 0:
            return self.chances
        return [[1 - chance for chance in column] for column in zip(*self.chances, strict=True)]


def result(fight: Fight) -> float:
    """1 if seat 0 has won, 0 if it has lost, and a half for a draw."""
    winner = fight.outcome.winner if fight.outcome else None
    return 0.5 if winner is None else float(winner == fight.fighters[0].side)


class Lookahead:
    """Thinks about the positions of one duel."""

    def __init__(self, fight: Fight, width: int = WIDTH) -> None:
        self.matchup: Matchup = matchup_of(fight)
        self.width = width
        self.outlooks: dict[object, Outlook] = {}

    def _outlook(self, fight: Fight, seat: int) -> Outlook:
        me = fight.conditions[seat]
        key = (seat, fight.round, me.ready_at, me.mana, me.wound_up)
        if key not in self.outlooks:
            self.outlooks[key] = outlook_of(fight, seat)
        return self.outlooks[key]

    def glance(self, fight: Fight) -> float:
        """The chance to win, judged without playing on."""
        if fight.outcome:
            return result(fight)
        matchup = self.matchup
        my_life, their_life = matchup.life(fight, 0), matchup.life(fight, 1)
        outlooks = self._outlook(fight, 0), self._outlook(fight, 1)
        edge = matchup.plan(*outlooks).value
        lead = my_life - their_life + STANCE * edge + INITIATIVE * matchup.faster
        rounds = max(0, min(my_life, their_life)) + LAST_ROUNDS
        race = 0.5 + 0.499 * tanh(STEEPNESS * lead / sqrt(rounds))
        return self._finish(fight, outlooks, race)

    def _finish(self, fight: Fight, outlooks: tuple[Outlook, Outlook], race: float) -> float:
        """The chance in the race, corrected for a blow that could end it in this round."""
        blows = [self.matchup.finisher(fight, seat, outlooks[seat].now) for seat in SEATS]
        if blows == [WAIT, WAIT]:
            return race
        chance = race
        for share, after in outcomes(fight, {0: Pick(blows[0]), 1: Pick(blows[1])}):
            if after.outcome:
                loser = round(result(after))
                sure = GUARDED if self.matchup.can_guard(loser, outlooks[loser].now) else UNGUARDED
                chance += share * sure * (result(after) - race)
        return chance

    def chance(self, fight: Fight, depth: int = 1) -> float:
        """The chance to win if both sides play soundly, looking `depth` rounds ahead."""
        if fight.outcome or not depth:
            return self.glance(fight)
        return solve(self.table(fight, depth).chances).value

    def after(self, fight: Fight, mine: int, theirs: int, depth: int = 0) -> float:
        """The chance once these moves are picked and before the dice are rolled."""
        forks = outcomes(fight, {0: Pick(mine), 1: Pick(theirs)})
        return sum(chance * self.chance(after, depth) for chance, after in forks)

    def table(self, fight: Fight, depth: int = 1) -> Table:
        rows, columns = (self._shortlist(fight, seat) for seat in SEATS)
        chances = [[self.after(fight, i, j, depth - 1) for j in columns] for i in rows]
        return Table((rows, columns), chances)

    def _shortlist(self, fight: Fight, seat: int) -> tuple[int, ...]:
        """Of many moves, those that sound play uses and then those that do best against it."""
        mine, theirs = self._outlook(fight, 0).now, self._outlook(fight, 1).now
        moves = (mine, theirs)[seat].moves
        if len(moves) <= self.width:
            return moves
        sound, payoffs = self.matchup.play(mine, theirs), self.matchup.payoffs(mine, theirs)
        if seat:
            mix = sound.columns
            gains = [-loss for loss in against(list(zip(*payoffs, strict=True)), sound.rows)]
        else:
            mix, gains = sound.rows, against(payoffs, sound.columns)
        ranked = sorted(zip(mix, gains, moves, strict=True), reverse=True)
        return tuple(sorted(move for _, _, move in ranked[: self.width]))
