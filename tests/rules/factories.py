"""Moves, fighters and dice for tests of the rules."""

from msgspec.structs import replace

from dragons.rules.combat import engine
from dragons.rules.combat.engine import begin
from dragons.rules.combat.events import narrate
from dragons.rules.combat.fight import WAIT, Fighter, Pick, Stats, statuses_of
from dragons.rules.combat.fighters import LEECH, THORNS, duellist
from dragons.rules.combat.previews import Previews
from dragons.rules.content import Look
from dragons.rules.effects import Status
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.moves import KINDS, Move
from tests.factories import named

SLASH = Move("slash", power=20)
GUARD = Move("guard", "guard", power=80, priority=4)
FEINT = Move("feint", "feint", power=10)
SMASH = Move("smash", "windup", power=60)
JAB = Move("jab", power=8, priority=2, interrupts=True)
MEND = Move("mend", "heal", power=30)


def status(name, adjective, rounds=2, **numbers):
    return Status(name, adjective, f"is {adjective}", "skull", "green", rounds, **numbers)


BURN = replace(status("burn", "burning", damage=25), arrival="is set on fire")
BLEED = status("bleed", "bleeding", damage=25, healing=-50)
CHILL = status("chill", "chilled", dealt=-30)
SHOCK = status("shock", "shocked", taken=30)


def leech(percent):
    return replace(LEECH, amount=percent)


def thorns(percent):
    return replace(THORNS, amount=percent)


def fighter(
    name, *moves, side=0, health=100, wounded_to=None, mana=0, speed=50, tactic=None, **stats
):
    stats = Stats(health, mana, speed, dict.fromkeys(KINDS, 10.0), **stats)
    return Fighter(
        name=name,
        side=side,
        look=Look("x"),
        stats=stats,
        moves=moves,
        health=wounded_to,
        tactic=tactic,
    )


def ann(*moves, speed=60, **numbers):
    """On side 0, and faster than Bob."""
    return fighter("Ann", *moves, speed=speed, **numbers)


def bob(*moves, **numbers):
    return fighter("Bob", *moves, side=1, **numbers)


def novice(catalog, hero_class, name=None):
    return new_hero(name or hero_class, named(catalog.classes, hero_class))


def kit(catalog, hero_class, side=0):
    return duellist(novice(catalog, hero_class), side, named(catalog.formats, "Arena"), catalog)


class Loaded:
    """Dice that give these results in turn, and fail the test if asked for more."""

    def __init__(self, *results):
        self.results = list(results)

    def roll(self, sides, purpose, needs=0, seat=-1, name=""):
        assert self.results, f"an unexpected roll for {purpose}"
        assert 1 <= self.results[0] <= sides
        return self.results.pop(0)


class Skirmish:
    """A fight that a test plays round by round."""

    def __init__(self, *fighters, forgiving=False):
        self.fight = begin(fighters, forgiving=forgiving)

    def play(self, *choices, rolls=()):
        """A move, a (move, target), a Pick, or None to wait, for each seat. Returns the log."""
        picks = {
            seat: self.pick(seat, choice)
            for seat, choice in enumerate(choices)
            if seat in self.fight.alive()
        }
        dice = Loaded(*rolls)
        self.fight, events = engine.play(self.fight, picks, dice)
        assert not dice.results, "rolls were left over"
        names, statuses = [f.name for f in self.fight.fighters], statuses_of(self.fight.fighters)
        return [narrate(event, names, statuses) for event in events]

    def pick(self, seat, choice):
        moves = self.fight.fighters[seat].moves
        match choice:
            case None:
                return Pick(WAIT)
            case Move():
                return Pick(moves.index(choice))
            case (move, target):
                return Pick(moves.index(move), target)
        return choice

    @property
    def health(self):
        return [state.health for state in self.fight.states]

    @property
    def outcome(self):
        return self.fight.outcome


def health_over(skirmish, *rounds):
    """Bob's health after each round."""
    return [skirmish.play(*choices) and skirmish.health[1] for choices in rounds]


def preview(fight, seat, index):
    return Previews(fight.fighters).of(fight, seat).preview(index)
