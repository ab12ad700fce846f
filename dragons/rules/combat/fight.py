"""A fight between two sides: who is in it, how they stand, and what they may pick."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from dragons.rules.combat.events import Event
from dragons.rules.content import Look, Passive, Tactic
from dragons.rules.effects import Effect, Status, statuses_under
from dragons.rules.heroes.hero import Hero
from dragons.rules.moves import ATTACKS, IDLE, Kind, Move

MAX_SIDE = 4
MAX_ROUNDS = 200

# Picks that are no move of the fighter's.
TIMEOUT = -1
WAIT = -2
NOBODY = -1

How = Literal["knockout", "draw", "cap", "flight", "timeout", "surrender", "forfeit", "abandoned"]


class Rules(Struct, frozen=True):
    """The numbers that belong to no fighter. A battle stores them all, and so keeps its own."""

    rounds: int = MAX_ROUNDS
    feint: int = 3  # Times its damage, against a guard.
    riposte: int = 50  # Percent of what a guard blocked.
    armor_least: int = 25  # Percent of a blow that gets through full protection.
    armor_most: int = 40
    most_resistance: int = 75
    fraying: int = 3  # The durability at which the player is warned.
    brace: Move = Move("brace", "guard", power=50, priority=10)  # For one who is forgiven.
    longest_chain: int = 3  # Of effects that set each other off.
    effects_a_round: int = 200


RULES = Rules()


class Stats(Struct, frozen=True, omit_defaults=True):
    """The totals that count in a fight. Resistances are percentages."""

    health: int
    mana: int
    speed: int
    damage: dict[Kind, float]
    protection: float = 0
    resistance: dict[Kind, float] = {}
    regain: int = 0
    effects: tuple[Effect, ...] = ()

    @property
    def might(self) -> float:
        """The best kind of damage."""
        return max(self.damage.values())


class Fighter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One seat, as the fight began."""

    name: str
    side: int
    look: Look
    stats: Stats
    moves: tuple[Move, ...]
    experience: int = 0
    title: str = ""
    boss: bool = False
    says: str = ""  # As the fight begins.
    # Set when wounds carry in from before.
    health: int | None = None
    mana: int | None = None
    # Set when gear wears, so that statistics can follow a break.
    hero: Hero | None = None
    load: int = 0  # How full the backpack is, in percent.
    # Set for a monster, whose intent is shown. Enraged, it uses moves[enraged_from:].
    tactic: Tactic | None = None
    enraged_from: int = 0
    passive: Passive | None = None  # To be shown. What it does is in `stats`.

    @property
    def has_effects(self) -> bool:
        return bool(self.stats.effects) or any(
            move.effects or (move.status and move.status.effects) for move in self.moves
        )


def statuses_of(fighters: Iterable[Fighter]) -> dict[str, Status]:
    """Every status that can appear in their fight, by name."""
    lists: list[tuple[Status | None, tuple[Effect, ...]]] = []
    for fighter in fighters:
        lists += [(None, fighter.stats.effects)]
        lists += [(m.status, m.effects) for m in fighter.moves if m.status or m.effects]
    return {status.name: status for each in lists for status in statuses_under(*each)}


def effects_of(fighters: Sequence[Fighter]) -> Iterator[Effect]:
    """Every effect that can act in their fight."""
    if any(fighter.has_effects for fighter in fighters):
        for fighter in fighters:
            yield from fighter.stats.effects
            for move in fighter.moves:
                yield from move.effects
        for status in statuses_of(fighters).values():
            yield from status.effects


class ActiveStatus(Struct, frozen=True, gc=False):
    """A status on a fighter. It hurts and stuns in the rounds after `since`, up to `until`."""

    status: Status
    since: int
    until: int
    stacks: int = 1
    damage: int = 0  # Each round.
    barrier: int = 0  # The damage that it will still absorb.
    giver: int = NOBODY  # The seat that last gave it.


class State(Struct, gc=False):
    """How a fighter stands. Only the round being resolved writes to one, on its own copy."""

    stats: Stats
    health: int
    mana: int
    ready_at: tuple[int, ...]  # For each move, the first round in which it can be picked.
    used: tuple[int, ...]
    durability: tuple[int, ...] = ()  # For each piece of `Fighter.hero.worn`.
    statuses: tuple[ActiveStatus, ...] = ()
    wound_up: int | None = None  # The move that can be unleashed this round.
    enraged: bool = False
    immune: tuple[tuple[str, int], ...] = ()  # A status's name, and the last round.
    spent: tuple[tuple[str, str], ...] = ()  # The key of a limited effect, for each time it acted.

    @classmethod
    def of(cls, fighter: Fighter) -> "State":
        return cls(
            stats=fighter.stats,
            health=fighter.stats.health if fighter.health is None else fighter.health,
            mana=fighter.stats.mana if fighter.mana is None else fighter.mana,
            ready_at=(0,) * len(fighter.moves),
            used=(0,) * len(fighter.moves),
            durability=tuple(o.durability for o in fighter.hero.worn) if fighter.hero else (),
        )

    @property
    def barrier(self) -> int:
        return sum([active.barrier for active in self.statuses])

    def active(self, status: Status) -> ActiveStatus | None:
        for active in self.statuses:
            if active.status.name == status.name:
                return active
        return None


class Pick(Struct, frozen=True, array_like=True, gc=False):
    move: int
    target: int = NOBODY


Picks = Mapping[int, Pick]  # By seat.


class Outcome(Struct, frozen=True):
    how: How
    winner: int | None = None  # A side.


class Fight(Struct, frozen=True):
    """The state before `round` is played. A time-out loses the fight, unless it is `forgiving`."""

    fighters: tuple[Fighter, ...]
    states: tuple[State, ...]
    rules: Rules
    round: int
    forgiving: bool
    has_effects: bool  # If not, no round looks for any.
    outcome: Outcome | None = None
    opening: tuple[Event, ...] = ()  # What effects did at the start. The first round tells it.

    def with_states(
        self, states: tuple[State, ...], round: int, outcome: Outcome | None = None
    ) -> "Fight":
        return Fight(
            self.fighters, states, self.rules, round, self.forgiving, self.has_effects, outcome
        )

    def alive(self, side: int | None = None) -> list[int]:
        """The seats that have not fainted, on one side or on both."""
        return [
            seat
            for seat, state in enumerate(self.states)
            if state.health > 0 and (side is None or self.fighters[seat].side == side)
        ]

    def foes(self, seat: int) -> list[int]:
        return self.alive(1 - self.fighters[seat].side)

    def allies(self, seat: int) -> list[int]:
        return self.alive(self.fighters[seat].side)

    def others(self, seat: int) -> list[int]:
        return [ally for ally in self.allies(seat) if ally != seat]

    def fallen(self, seat: int) -> list[int]:
        """Those on this seat's side who have fainted."""
        side, states = self.fighters[seat].side, self.states
        return [s for s, f in enumerate(self.fighters) if f.side == side and not states[s].health]

    def weakest(self, seats: list[int]) -> int:
        return min(seats, key=lambda s: self.states[s].health / self.states[s].stats.health)


def move_of(fight: Fight, seat: int, pick: Pick) -> Move:
    if pick.move >= 0:
        return fight.fighters[seat].moves[pick.move]
    return IDLE if pick.move == WAIT else fight.rules.brace


def targets(fight: Fight, seat: int, move: Move, chosen: int) -> list[int]:
    """Whom a move reaches. By default it is the first foe, the first fallen, or oneself."""
    if move.stance == "raise":
        fallen = fight.fallen(seat)
        return [chosen] if chosen in fallen else fallen[:1]
    attack = move.stance in ATTACKS
    candidates = fight.foes(seat) if attack else fight.allies(seat)
    if move.area:
        return candidates
    if chosen in candidates:
        return [chosen]
    return candidates[:1] if attack else [seat]


def raising_cost(raiser: State, move: Move) -> int:
    """In health. It never fells the raiser."""
    return raiser.health * move.power // 100


def obstacles(fight: Fight, seat: int) -> list[str]:
    """For each move, why it cannot be picked now, in a few words, or nothing if it can."""
    moves, state, now = fight.fighters[seat].moves, fight.states[seat], fight.round
    for active in state.statuses:
        if active.status.stuns:
            return [active.status.adjective] * len(moves)
    found = [""] * len(moves)
    for index, move in enumerate(moves):
        if (rounds := state.ready_at[index] - now) > 0:
            found[index] = "ready next round" if rounds == 1 else f"ready in {rounds} rounds"
        elif move.mana > state.mana:
            found[index] = f"needs {move.mana} mana"
        elif move.uses and state.used[index] >= move.uses:
            found[index] = "none left"
        elif move.stance == "raise" and not fight.fallen(seat):
            found[index] = "no one has fallen"
        elif move.stance == "raise" and not raising_cost(state, move):
            found[index] = "no health to spare"
    if state.wound_up is not None:
        found[state.wound_up] = ""
    return found


def legal_moves(fight: Fight, seat: int) -> list[int]:
    """Indexes into the fighter's moves. A fighter who can do nothing else waits."""
    return [index for index, why in enumerate(obstacles(fight, seat)) if not why] or [WAIT]
