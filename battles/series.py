"""A duel of several games. Each is a battle, which stores how the series stood when it began."""

from msgspec import Struct

from dragons.rules.combat.fight import Outcome

BEST_OF = 3
WALKOVERS = ("timeout", "forfeit", "abandoned")  # Someone has gone, so no game follows.


class Series(Struct, frozen=True, array_like=True):
    games: int = 1  # At most.
    played: int = 0
    wins: tuple[int, int] = (0, 0)  # By side.

    def after(self, game: Outcome) -> "Series":
        first, second = self.wins
        wins = first + (game.winner == 0), second + (game.winner == 1)
        return Series(self.games, self.played + 1, wins)

    def outcome(self, game: Outcome) -> Outcome | None:
        """How the series ends with this game, or nothing if another follows."""
        if game.how in WALKOVERS:
            return game
        after = self.after(game)
        lead = after.wins[0] - after.wins[1]
        if abs(lead) > self.games - after.played:
            return Outcome(game.how, int(lead < 0))
        return None if after.played < self.games else Outcome(game.how)
