"""Playing a fight to its end, with no one watching."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from dragons.rules.ai import LAST_BOSS, choose
from dragons.rules.combat import engine, tactics
from dragons.rules.combat.fight import Fight, Pick, Picks
from dragons.rules.dice import Dice
from dragons.rules.dungeon.aftermath import HERO_SEAT

# From the fight, the monsters' intents and the earlier rounds' picks, everyone else's picks.
Players = Callable[[Fight, Picks, Sequence[Picks]], Picks]


class Played(Struct, frozen=True):
    fights: list[Fight]  # At the start, and after each round.
    history: list[Picks]

    @property
    def end(self) -> Fight:
        return self.fights[-1]


def play_out(fight: Fight, players: Players, dice: Dice) -> Played:
    played = Played([fight], [])
    while not fight.outcome:
        monsters = [seat for seat in fight.alive() if fight.fighters[seat].tactic]
        intents = {seat: tactics.intent(fight, seat, dice) for seat in monsters}
        picks = {**players(fight, intents, played.history), **intents}
        fight, _ = engine.play(fight, picks, dice)
        played.fights.append(fight)
        played.history.append(picks)
    return played


def play_together(
    fight: Fight, heroes: Sequence[Callable[[Fight, Picks], Pick]], dice: Dice
) -> Played:
    """A fight in the dungeon. Its heroes pick in turn, and a foe who shows no intent thinks."""

    def players(now: Fight, intents: Picks, history: Sequence[Picks]) -> Picks:
        minds = (seat for seat in now.foes(HERO_SEAT) if seat not in intents)
        theirs = {s: choose(LAST_BOSS, now, s, history, dice.roll(2**32, "whim")) for s in minds}
        ours: dict[int, Pick] = {}
        for seat in now.allies(HERO_SEAT):
            ours[seat] = heroes[seat](now, {**intents, **ours})
        return ours | theirs

    return play_out(fight, players, dice)
