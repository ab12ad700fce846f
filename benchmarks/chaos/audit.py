"""Holding the stored world against the observed, and against the rules."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F, Sum

from battles import packing, sql
from battles.match import Match, picks_of
from battles.models import Battle, Result, Standing
from battles.records import LoggedPick, Record, Row
from benchmarks.chaos import night_audit
from benchmarks.chaos.observations import Observations, Trade
from dragons.catalog import snapshot
from dragons.heroes.models import Hero, Lesson, Possession
from dragons.rules.content import offered
from dragons.rules.dungeon import rooms
from dragons.rules.dungeon.aftermath import aftermath
from dragons.rules.dungeon.loot import loot_in
from dragons.rules.dungeon.outcomes import OUTCOMES
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes.levels import TENTHS
from dragons.rules.heroes.sheet import new_hero
from world.models import FloorItem, Room, Run
from world.place import journey_of

GOLD = ""  # A hero's holdings are counted by the item's name, and gold by this.


class Audit:
    """Each check yields a sentence for each thing that is wrong."""

    def __init__(self, observed: Observations) -> None:
        self.observed, self.catalog = observed, snapshot.current()
        self.matches: dict[str, Match] = {}
        self.records: dict[str, Record] = {}
        self.picks: dict[str, list[LoggedPick]] = {}
        for battle in Battle.objects.all():
            self.matches[battle.code] = Match(battle)
            self.picks[battle.code] = picks = picks_of(battle.pk)
            self.matches[battle.code].take(Row(battle.pk, *pick, at=0) for pick in picks)
            if battle.record:
                self.records[battle.code] = msgspec.json.decode(battle.record, type=Record)

    def faults(self) -> list[str]:
        return [
            *self.moves(),
            *self.endings(),
            *self.pay(),
            *self.depths(),
            *self.parties(),
            *self.holdings(),
            *self.relics(),
            *self.upgrades(),
            *self.events(),
            *night_audit.faults(self.observed, self.matches, self.records),
        ]

    def seat(self, code: str, player: str) -> int:
        return [seat.name for seat in self.matches[code].setup.seats].index(player)

    def moves(self) -> Iterator[str]:
        stored = {
            (code, match.setup.seats[seat].name, number, move)
            for code, match in self.matches.items()
            for number, seat, move, _ in self.picks[code]
        }
        for move in sorted(self.observed.moves - stored):
            yield f"Confirmed, and not stored: {move}"

    def endings(self) -> Iterator[str]:
        for code, match in self.matches.items():
            record = self.records.get(code)
            if record is None or not match.battle.finished:
                yield f"Battle {code} has not ended."
            elif match.fight.outcome != record.outcome or len(match.rounds) != len(record.rounds):
                yield f"The log of battle {code} does not lead to its record."
        for (code, player), shown in self.observed.endings.items():
            if record := self.records.get(code):
                side = self.matches[code].setup.fighters[self.seat(code, player)].side
                if shown != {None: "none", side: "won"}.get(record.outcome.winner, "lost"):
                    yield f"{player} was shown another ending of battle {code}: {shown}."
            else:
                yield f"{player} saw battle {code} end, and it has no record."
        for hero in Hero.objects.exclude(battle_code=""):
            yield f"Hero {hero.pk} is still in battle {hero.battle_code}."

    def pay(self) -> Iterator[str]:
        earned, results, rated = Counter[int](), set(), 0
        for code, record in self.records.items():
            match = self.matches[code]
            for index in match.humans:
                seat, reward = match.setup.seats[index], record.payout.rewards.get(index)
                earned[seat.hero] += reward.gained if reward else 0
                rated += match.setup.rated
                if not match.mode.part_of_a_run:
                    results.add((seat.player, match.battle.pk))
        for hero in Hero.objects.all():
            born = new_hero(hero.name, self.catalog.classes[hero.hero_class_id])
            earned[hero.pk] += TENTHS * sum(self.told(hero.pk, "study"))
            if hero.experience != (due := born.experience + earned[hero.pk]):
                yield f"Hero {hero.pk} has {hero.experience} tenths of experience, not {due}."
        for player, battle in results ^ set(Result.objects.values_list("player", "battle")):
            yield f"Player {player}'s result and the record of battle {battle} disagree."
        counted = Standing.objects.aggregate(n=Sum(F("won") + F("lost") + F("drawn"), default=0))
        if counted["n"] != rated:
            yield f"The ladder counts {counted['n']} results of {rated}."

    def depths(self) -> Iterator[str]:
        for hero, depth in self.observed.depths.items():
            if not Room.objects.filter(run=hero, depth=depth, cleared=True).exists():
                yield f"Hero {hero} stood at depth {depth}, and that room is gone."

    def parties(self) -> Iterator[str]:
        """A party's members stand in one room, have slain the same, and live or die together."""
        ways = defaultdict(set)
        for run in Run.objects.exclude(hero__party="").select_related("hero"):
            met = journey_of(run).met
            ways[run.hero.party].add((run.seed, run.depth, run.door, run.kills, met, not run.ended))
        for code in (code for code, each in ways.items() if len(each) > 1):
            yield f"Party {code} has come apart."

    def holdings(self) -> Iterator[str]:
        """Gold and items are what was found and bought, less what was sold and used up."""
        used = self.used_up()
        for run in Run.objects.select_related("hero"):
            surplus = Counter({GOLD: run.hero.gold})
            for things in (
                Possession.objects.filter(hero=run.pk),
                FloorItem.objects.filter(room__run=run),
            ):
                surplus.update(things.values_list("item__name", flat=True))
            surplus.update(used[run.pk])
            surplus.subtract(self.found(run))
            trades = [trade for trade in self.observed.trades if trade.hero == run.pk]
            surplus.subtract(_net(tuple(trade for trade in trades if trade.confirmed)))
            doubts = [trade for trade in trades if not trade.confirmed]
            maybe = (some for n in range(len(doubts) + 1) for some in combinations(doubts, n))
            if not any(surplus == _net(some) for some in maybe):
                odd = {name or "gold": count for name, count in surplus.items() if count}
                yield f"Hero {run.pk}'s gold and items do not add up: {odd}"

    def found(self, run: Run) -> Counter[str]:
        found = Counter({item.name: item.supplied for item in offered(self.catalog.items)})
        found[GOLD] = self.catalog.pacing.starting_gold
        seed = Route(run.seed, journey_of(run), self.catalog).own_seed
        cleared: Any = run.rooms.filter(cleared=True, previous__isnull=False)
        for depth, door, kind in cleared.values_list("depth", "door", "kind"):
            loot = loot_in(seed, rooms.Room(depth, door, kind), self.catalog)
            found[GOLD] += loot.gold
            found.update(thing.item.name for thing in loot.things)
        found[GOLD] += sum(self.told(run.pk, "earn")) - sum(self.told(run.pk, "pay"))
        found.update(self.told(run.pk, "armor"))
        items = {item.name for item in self.catalog.items.values()}
        found.subtract(name for name in self.told(run.pk, "lose_potion") if name in items)
        return found

    def told(self, hero: int, outcome: str) -> list[Any]:
        """Each number or name that a hero's events reported in the words of this outcome."""
        words = OUTCOMES[outcome].told
        pattern = re.sub(r"\{\w+[:,]*\}", "([^.]+)", words.replace(".", r"\."))
        texts = (text for key, text in self.observed.gains.items() if key[0] == hero)
        found = [each for text in texts for each in re.findall(pattern, text)]
        return (
            found
            if "{name}" in words
            else [int(n.replace(",", "")) for n in found if n[0].isdigit()]
        )

    def relics(self) -> Iterator[str]:
        """Each was claimed with its curses, bought, or an event's. Only an event takes one."""
        by_name = {relic.name: relic for relic in self.catalog.relics.values()}
        for hero in Run.objects.values_list("pk", flat=True):
            taken = self.observed.claimed | self.observed.bought
            claimed = [name for taker, name in taken if taker == hero]
            curses = [curse.name for name in claimed for curse in by_name[name].curses]
            had = {*claimed, *curses, *self.told(hero, "relic")}
            lost = {*self.told(hero, "lose_relic"), *self.told(hero, "lift_curse")}
            lessons = Lesson.objects.filter(hero=hero, relic__isnull=False)
            held = list(lessons.values_list("relic__name", flat=True))
            if len(set(held)) < len(held) or not had - lost <= set(held) <= had:
                yield f"Hero {hero} holds {sorted(held)}, and not {sorted(had - lost)}."

    def upgrades(self) -> Iterator[str]:
        for hero in Run.objects.values_list("pk", flat=True):
            due = self.observed.upgrades[hero] + len(self.told(hero, "upgrade"))
            if (held := Lesson.objects.filter(hero=hero, upgrade__isnull=False).count()) != due:
                yield f"Hero {hero} has {held} upgrades, not {due}."

    def events(self) -> Iterator[str]:
        runs, events = Run.objects.all(), self.catalog.events
        met = {(run.pk, events[event].name) for run in runs for event in journey_of(run).met}
        for hero, name in sorted(self.observed.events - met):
            yield f"Hero {hero} was shown {name}, and their run has forgotten it."

    def used_up(self) -> dict[int, Counter[str]]:
        """What each hero drank or broke, by the logs of their dungeon fights."""
        used: dict[int, Counter[str]] = defaultdict(Counter)
        for match in self.matches.values():
            for seat in match.humans if match.mode.part_of_a_run else ():
                fighter, gone = match.setup.fighters[seat], used[match.setup.seats[seat].hero]
                assert fighter.hero
                gone.update(aftermath(fighter.hero, match.fight, self.catalog.pacing, seat).broken)
                for move, times in zip(fighter.moves, match.fight.states[seat].used, strict=True):
                    if move.item:
                        gone[self.catalog.items[move.item].name] += times
        return used


def _net(trades: tuple[Trade, ...]) -> Counter[str]:
    net = Counter[str]()
    for trade in trades:
        net.update({trade.item: trade.copies, GOLD: trade.gold})
    return net


def _unpack(battle: Battle) -> None:
    """In a long run a server packs the first battles. A loss is planted in a row and a log."""
    rows = [Row(battle.pk, *pick, at=0) for pick in battle.packed_picks or ()]
    sql.append_to_log(rows)
    battle.packed = None
    battle.save()


def planted(observed: Observations) -> dict[str, str | None]:
    """What the audit says of each of several losses, planted one at a time and then taken back."""
    move = min(observed.moves)
    battle, delver = (
        Battle.objects.filter(code=move.battle),
        Hero.objects.filter(pk=min(observed.depths)),
    )
    fellow = Run.objects.exclude(hero__party="").earliest("pk").pk
    losses: dict[str, Callable[[], object]] = {
        "a move lost": lambda: battle.get().log.filter(round=move.round).delete(),
        "a battle left open": lambda: battle.update(record="", finished=False),
        "a battle paid twice": lambda: delver.update(experience=F("experience") + 100),
        "a result lost": lambda: Result.objects.filter(battle__kind="spar").delete(),
        "a coin minted": lambda: delver.update(gold=F("gold") + 1),
        "a relic lost": lambda: Lesson.objects.filter(relic__isnull=False).delete(),
        "a friend left behind": lambda: Run.objects.filter(pk=fellow).update(depth=F("depth") + 1),
        "an upgrade lost": lambda: Lesson.objects.filter(upgrade__isnull=False).delete(),
        "an event forgotten": lambda: Run.objects.filter(pk=min(observed.events)[0]).update(
            journey="{}"
        ),
        "an item lost": lambda: Possession.objects.latest("pk").delete(),
        **night_audit.LOSSES,
    }
    found = {}
    for name, plant in losses.items():
        with transaction.atomic():
            _unpack(battle.get())
            plant()
            found[name] = next(iter(Audit(observed).faults()), None)
            transaction.set_rollback(True)
    return found


def report(observed: Observations) -> bool:
    """Print the audit. True if nothing was lost, and every planted loss was noticed."""
    audit = Audit(observed)
    kinds = Counter(match.battle.kind for match in audit.matches.values())
    doubts = sum(not trade.confirmed for trade in observed.trades)
    print("Battles:", ", ".join(f"{count:,} {kind}" for kind, count in sorted(kinds.items())))
    print("Confirmed:", ", ".join(f"{count:,} {what}" for what, count in observed.tally.items()))
    print(f"Trades whose answer never came: {doubts}")
    faults = observed.faults + audit.faults()
    faults += (f"The run was too short: no {what}." for what, n in observed.tally.items() if not n)
    print("\n".join(faults) or "Audit: nothing was lost, and nothing was paid twice.")
    if faults:
        return False
    noticed = planted(observed)
    for loss, fault in noticed.items():
        print(f"Planted, {loss}: {fault or 'THE AUDIT MISSED IT'}")
    while packing.pack_some(time.time() + 2 * packing.REST_SECONDS):
        pass
    faults = Audit(observed).faults()
    print("\n".join(faults) or "Packed: nothing was lost.")
    return all(noticed.values()) and not faults
