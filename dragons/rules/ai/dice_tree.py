"""The ways in which the dice can settle a round, each with its chance."""

from dragons.rules.combat import engine
from dragons.rules.combat.fight import Fight, Picks

MOST_FORKS = 6  # Rolls in a round that are tried both ways. Without effects a duel has five.


class AverageDice:
    """Dice with no luck in them: of rolls that need 30 in 100, three in every ten pass."""

    def __init__(self) -> None:
        self.owed = 0.0

    def roll(self, sides: int, purpose: str, needs: int = 0, seat: int = -1, name: str = "") -> int:
        if not needs:
            return (sides + 1) // 2
        self.owed += needs / sides
        if self.owed < 0.5:
            return sides
        self.owed -= 1
        return 1


class _Fork(AverageDice):
    """Dice that pass or fail by a script, and pass once it runs out."""

    def __init__(self, script: list[bool], untried: list[list[bool]]) -> None:
        self.script, self.untried = script, untried
        self.chance, self.owed, self.asked, self.ordered = 1.0, 0.0, 0, False

    def roll(self, sides: int, purpose: str, needs: int = 0, seat: int = -1, name: str = "") -> int:
        if purpose == "order" and not self.ordered:
            # Against the average rolls that follow, this one puts its fighter first or last.
            self.ordered, needs = True, sides // 2
        if not needs or self.asked == MOST_FORKS:
            return super().roll(sides, purpose, needs)
        if self.asked == len(self.script):
            self.untried.append([*self.script, False])
            self.script.append(True)
        passes = self.script[self.asked]
        self.asked += 1
        self.chance *= needs / sides if passes else 1 - needs / sides
        return 1 if passes else sides


def outcomes(fight: Fight, picks: Picks) -> list[tuple[float, Fight]]:
    """The fights that can follow these picks."""
    found = []
    untried: list[list[bool]] = [[]]
    while untried:
        dice = _Fork(untried.pop(), untried)
        after, _ = engine.play(fight, picks, dice)
        found.append((dice.chance, after))
    return found


def passing(fight: Fight, picks: Picks) -> Fight:
    """The first of them, in which the rolls pass."""
    return engine.play(fight, picks, _Fork([], []))[0]
