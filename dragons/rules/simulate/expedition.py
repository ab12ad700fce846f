"""A run through the dungeon, in memory, for a policy to play."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from dragons.rules.combat import engine
from dragons.rules.combat.fight import Fight, Fighter, Pick, Picks, move_of
from dragons.rules.content import Catalog, Choice, HeroClass, Item, Upgrade
from dragons.rules.dice import QuickDice, SeededDice
from dragons.rules.dungeon import between_fights, clearing, prices, room_events, rooms, trade, votes
from dragons.rules.dungeon.aftermath import Ending, aftermath
from dragons.rules.dungeon.chart import OPENING_FIGHTS
from dragons.rules.dungeon.journey import Journey
from dragons.rules.dungeon.party_fights import delve_fighters
from dragons.rules.dungeon.route import Route
from dragons.rules.dungeon.terms import new_journey
from dragons.rules.dungeon.votes import Ballot, Vote
from dragons.rules.heroes import gear, spellbook
from dragons.rules.heroes.hero import Hero, Owned
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.moves import Move
from dragons.rules.refusal import Refused
from dragons.rules.simulate.playing import play_together


@dataclass
class Stall:
    shelves: Counter[Item] = field(default_factory=Counter)
    memory: prices.Memory = field(default_factory=prices.Memory)
    depth: int = 0  # Where its clerk was last met.


class Expedition(ABC):
    """The order of play. A policy is a subclass that makes one hero's choices.

    The first of a `party` walks on for them all, and picks the doors.
    """

    attempts = 10  # At one room, after which a hero who can neither win nor die gives up.

    def __init__(
        self,
        hero_class: HeroClass,
        catalog: Catalog,
        seed: str,
        journey: Journey | None = None,
        build: str = "",
    ) -> None:
        self.wanted = build  # The one to steer for, if any.
        self.route = Route(seed, journey or new_journey(catalog), catalog)
        self.catalog, self.seed = self.route.catalog, self.route.own_seed
        self.dice, self.party = QuickDice(self.seed), [self]
        self.hero, _ = self.route.set_out(new_hero(hero_class.name, hero_class))
        self.room = rooms.entrance(seed, self.catalog)
        self.stalls: dict[int, Stall] = {}
        self.fight_rounds: list[int] = []
        self.junctions: list[tuple[rooms.RoomKind, ...]] = []  # After the opening rooms.
        self.turns: list[tuple[int, Move]] = []  # The depth, and the hero's move.
        self.flights = 0  # From the latest room.
        self.killer = ""
        self._settle()

    @property
    def seat(self) -> int:
        return self.party.index(self)

    @property
    def won(self) -> bool:
        return self.route.won

    @abstractmethod
    def door(self, options: Sequence[rooms.Room]) -> rooms.Room: ...

    @abstractmethod
    def pick(self, fight: Fight, known: Picks) -> Pick:
        """Given the monsters' intents, and the picks of the allies who were quicker."""

    @abstractmethod
    def tidy(self, floor: Iterable[Owned]) -> None:
        """Between fights: loot, level up, pray, shop and recover."""

    @abstractmethod
    def answer(self, choices: Sequence[Choice]) -> Choice | None:
        """One of an event's open choices, or none to walk on."""

    @abstractmethod
    def camp(self, ways: Sequence[tuple[Move, Upgrade]]) -> tuple[Move, Upgrade] | None:
        """An upgrade, or none to rest."""

    def walk_on(self) -> bool:
        """Play the next room, and say whether the run goes on."""
        doors = self.route.doors(self.room.depth, self.room.door)
        if self.room.depth > OPENING_FIGHTS and len(doors) > 1:
            forks = self.route.row(self.room.depth + 1).forks  # Its doors differ in their regions.
            self.junctions += [] if forks else [tuple(door.kind for door in doors)]
        room = self.door(doors)
        for member in self.party:
            member.room = room
            member.route.enter(room)
        living = self.route.foes(room)
        for flights in range(self.attempts):
            self.flights = flights
            if living:
                ending, living = self._fight(living)
                if ending == "death":
                    return False
            if not living:
                self._settle()
                return True
            for member in self.party:
                member.tidy(())
        return False

    def _fight(self, foes: tuple[Fighter, ...]) -> tuple[Ending, tuple[Fighter, ...]]:
        heroes = [member.hero for member in self.party]
        fighters = delve_fighters(heroes, foes, self.room.depth, self.catalog)
        played = play_together(engine.begin(fighters), [m.pick for m in self.party], self.dice)
        fight = played.end
        for seat, member in enumerate(self.party):
            moves = (move_of(fight, seat, picks[seat]) for picks in played.history if seat in picks)
            member.turns += ((self.room.depth, move) for move in moves)
            after = aftermath(member.hero, fight, self.catalog.pacing, seat)
            member.hero = after.hero
            member.route.fought(fight.round - 1)
        self.fight_rounds.append(fight.round - 1)
        if after.ending == "death":
            self.killer = self.room.enemies[0].name
        return after.ending, tuple(foes[seat - len(self.party)] for seat in fight.foes(self.seat))

    def _company(self) -> list[Hero]:
        """What the rules take as a party, which a hero alone has not."""
        return [member.hero for member in self.party] if self.party[1:] else []

    def _settle(self) -> None:
        company = self._company()
        floors = [member._arrive(company) for member in self.party]
        for member, floor, given in zip(self.party, floors, self._meet(), strict=True):
            member.tidy(floor + given)

    def _arrive(self, company: Sequence[Hero]) -> gear.Dropped:
        self.hero, _, floor = clearing.clear(self.route, self.room, self.hero, company)
        for clerk in self.room.clerks:
            stall = self.stalls.setdefault(clerk.id, Stall())
            stall.depth = self.room.depth
            stall.shelves = Counter(
                trade.stock(self.route.seed, self.room.depth, clerk, self.catalog)
            )
        if self.room.kind == "camp":
            self._camp()
        return floor

    def _camp(self) -> None:
        if way := self.camp(spellbook.upgrades_on_offer(self.hero, self.catalog)):
            self.hero = spellbook.with_upgrade(self.hero, *way)
        else:
            with suppress(Refused):
                self.hero = between_fights.camp(self.hero, self.catalog.pacing)

    def _meet(self) -> list[gear.Dropped]:
        """Answer any event by the party's votes. It gives what each member had no room for."""
        depth, company = self.room.depth, self._company()
        floors: list[gear.Dropped] = [()] * len(self.party)
        if room_events.current(self.route) is None:
            return floors
        cast = {}
        for member in self.party:
            options = room_events.options(member.route, depth, member.hero, company)
            if choice := member.answer([o.choice for o in options if not o.obstacle]):
                cast[member.seat] = Vote("choice", choice.id)
        chosen = (
            votes.winner(Ballot(cast), SeededDice(self.route.seed, depth)).number if cast else 0
        )
        for seat, member in enumerate(self.party if chosen else ()):
            member.hero, floors[seat] = room_events.choose(
                member.route, depth, member.hero, chosen, company
            )
        return floors

    def visit(self, stall: Stall) -> prices.Opinion:
        stall.memory = prices.on_arrival(stall.memory, self.hero, self.room.depth)
        stall.memory = prices.noticing(stall.memory, self.hero)
        return prices.opinion(stall.memory, self.hero)

    def buy(self, stall: Stall, item: Item) -> None:
        view, wear = self.visit(stall), bool(gear.slots_for(self.hero, item))
        self.hero, _ = trade.buy(self.hero, item, view, prices.price(item.price, view), wear=wear)
        stall.shelves -= Counter([item])
