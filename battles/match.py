"""A battle in memory: its log, played through the engine."""

from collections.abc import Iterable

import msgspec

from battles.models import Battle, LogRow
from battles.records import REMATCH_ROUND, Record, Round, Row, Setup
from dragons.rules import engine, tactics
from dragons.rules.dice import SeededDice
from dragons.rules.fight import TIMEOUT, Pick, begin

FIRST_ROUND_CLOCKS = 2  # The host of a link may be slow to come back to it.
GRACE_SECONDS = 30
ABSENT_SECONDS = 4  # How long a party waits for someone who missed the last round too.


class Match:
    def __init__(self, battle: Battle, setup: Setup | None = None) -> None:
        self.battle = battle
        self.setup = setup or msgspec.json.decode(battle.setup, type=Setup)
        self.fight = begin(self.setup.fighters, forgiving=battle.kind == Battle.Kind.RAID)
        self.humans = [index for index, seat in enumerate(self.setup.seats) if seat.player]
        self.first_health = [condition.health for condition in self.fight.conditions]
        self.monsters = [seat for seat, f in enumerate(self.setup.fighters) if f.tactic]
        self.rounds: list[Round] = []
        self.history: list[dict[int, Pick]] = []
        self.picks: dict[int, Pick] = {}  # This round's. Secret until it is played.
        self.again: set[int] = set()  # Seats that want a rematch.
        self.began = self.last_pick = battle.started
        self.record: Record | None = None
        self.over = False  # Decided by the log, or ended some other way.

    def seat_of(self, player_id: int | None) -> int | None:
        return next((i for i in self.humans if self.setup.seats[i].player == player_id), None)

    def waiting(self) -> list[int]:
        """The players' seats that have yet to pick."""
        conditions = self.fight.conditions
        return [i for i in self.humans if conditions[i].health and i not in self.picks]

    def take(self, rows: Iterable[Row]) -> bool:
        """Play stored rows, in order of round. False if one came before its round did."""
        for row in rows:
            if row.round == REMATCH_ROUND:
                self.again.add(row.seat)
            elif self.over:
                continue
            elif row.round > self.fight.round:
                return False
            elif row.round == self.fight.round and self.fight.conditions[row.seat].health:
                self.picks[row.seat] = Pick(row.move, row.target)
                self.last_pick = max(self.last_pick, row.at)
                if len(self.picks) == len(self.fight.standing()):
                    self._play()
        return True

    def _play(self) -> None:
        dice = SeededDice(self.battle.seed, self.fight.round)
        self.fight, events = engine.play(self.fight, self.picks, dice)
        self.rounds.append(Round(events, [c.health for c in self.fight.conditions], dice.rolled))
        self.history.append(self.picks)
        self.picks, self.began, self.over = {}, self.last_pick, bool(self.fight.outcome)

    def absorb(self, battle: Battle, rows: Iterable[Row]) -> None:
        """Catch up with what was read from the database, which may be older than memory."""
        self.battle.reprieve = max(self.battle.reprieve, battle.reprieve)
        self.battle.rematch = self.battle.rematch or battle.rematch
        if battle.record and not self.record:
            self.end(msgspec.json.decode(battle.record, type=Record))
        self.again.clear()  # A wish can be taken back.
        self.take(rows)

    def end(self, record: Record) -> None:
        self.record, self.rounds, self.over = record, record.rounds, True

    def intents(self) -> dict[int, Pick]:
        """What each standing monster will do this round."""
        fight = self.fight
        return {
            seat: self.picks.get(seat)
            or tactics.intent(fight, seat, SeededDice(self.battle.seed, f"{fight.round}/{seat}"))
            for seat in self.monsters
            if fight.conditions[seat].health
        }

    def full_time(self) -> float:
        clocks = FIRST_ROUND_CLOCKS if self.fight.round == 1 and not self.fight.forgiving else 1
        return self.began + self.battle.clock * clocks

    def deadline(self) -> float | None:
        """When those who have not picked run out of time."""
        if self.over or not self.battle.clock:
            return None
        deadline = self.full_time()
        if self.fight.forgiving and all(map(self.absent, self.waiting())):
            deadline = min(deadline, self.last_pick + ABSENT_SECONDS)
        return max(deadline, self.battle.reprieve)

    def absent(self, seat: int) -> bool:
        return bool(self.history) and self.history[-1].get(seat) == Pick(TIMEOUT)

    def grace(self, now: float) -> float:
        """A deadline for someone whose connection dropped. No round can be drawn out for ever."""
        return min(now, self.full_time()) + min(GRACE_SECONDS, self.battle.clock)


def log_of(battle_id: int) -> list[Row]:
    rows = LogRow.objects.filter(battle=battle_id).order_by("round", "seat")
    return [Row(*row) for row in rows.values_list(*Row._fields)]


def read(code: str) -> tuple[Battle, list[Row]]:
    battle = Battle.objects.get(code=code)
    return battle, log_of(battle.pk)


def load(battle: Battle) -> Match:
    match = Match(battle)
    match.absorb(battle, log_of(battle.pk))
    return match
