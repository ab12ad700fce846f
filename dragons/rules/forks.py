"""Every way in which the dice can settle a round, with its chance."""

from collections.abc import Mapping

from dragons.rules import engine
from dragons.rules.fight import Fight, Pick


class _Fork:
    """Dice that pass or fail by a script, and pass once it runs out. Other rolls are average."""

    def __init__(self, script: list[bool], untried: list[list[bool]]) -> None:
        self.script, self.untried = script, untried
        self.chance = 1.0
        self.asked = 0
        self.ordered = False

    def roll(self, sides: int, purpose: str, needs: int = 0) -> int:
        if purpose == "order" and not self.ordered:
            # Against the average rolls that follow, this one puts its fighter first or last.
            self.ordered, needs = True, sides // 2
        if not needs:
            return (sides + 1) // 2
        if self.asked == len(self.script):
            self.untried.append([*self.script, False])
            self.script.append(True)
        passes = self.script[self.asked]
        self.asked += 1
        self.chance *= needs / sides if passes else 1 - needs / sides
        return 1 if passes else sides


def outcomes(fight: Fight, picks: Mapping[int, Pick]) -> list[tuple[float, Fight]]:
    """The fights that can follow a duel's picks."""
    found = []
    untried: list[list[bool]] = [[]]
    while untried:
        dice = _Fork(untried.pop(), untried)
        after, _ = engine.play(fight, picks, dice)
        found.append((dice.chance, after))
    return found


def passing(fight: Fight, picks: Mapping[int, Pick]) -> Fight:
    """The fight that follows if every roll passes."""
    return engine.play(fight, picks, _Fork([], []))[0]
