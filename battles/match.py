"""A battle in memory: its log, played through the engine."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from battles import naming, seals
from battles.models import Battle, LogRow
from battles.records import REMATCH_ROUND, LoggedPick, Record, Round, Row, Setup
from dragons.rules.combat import engine, tactics
from dragons.rules.combat.fight import TIMEOUT, Fight, Outcome, Pick, legal_moves, statuses_of
from dragons.rules.dice import SeededDice
from dragons.web.rows import prepared

REST_SECONDS = 6  # For the end of one game to be seen before the next.
FIRST_ROUND_CLOCKS = 2  # The host of a link may be slow to come back to it.
GRACE_SECONDS = 30
FEWEST_STAYING = 2  # A party goes again without those who have left it.
ABSENT_SECONDS = 4  # How long a party waits for someone who missed the last round too.
IDLE_SECONDS = 7  # The same, from the round's first pick, if a stand-in picked for them.


class Match:
    def __init__(self, battle: Battle, setup: Setup | None = None) -> None:
        self.battle, self.mode = battle, battle.mode
        self.setup = setup or naming.decode(battle.setup)
        self.names = naming.fighter_names(self.setup)
        self.fight = engine.begin(
            self.setup.fighters, self.setup.rules, forgiving=self.mode.forgiving
        )
        self.standing = len(self.fight.alive())
        self.statuses = statuses_of(self.setup.fighters)
        self.humans = [index for index, seat in enumerate(self.setup.seats) if seat.player]
        self.first_health = [state.health for state in self.fight.states]
        self.monsters = [seat for seat, f in enumerate(self.setup.fighters) if f.tactic]
        self.rounds: list[Round] = []
        self.history: list[dict[int, Pick]] = []
        self.picks: dict[int, Pick] = {}  # This round's. Secret until it is played.
        self.picked_at: dict[int, float] = {}  # The players' picks, if the mode has a stand-in.
        self.idle: set[int] = set()  # Seats for which it had to pick in the last round.
        self.again: set[int] = set()  # Seats that want a rematch.
        self.began = self.last_pick = battle.started
        self.record: Record | None = None
        self.over = False  # Decided by the log, or ended some other way.
        self.diverged = False  # Today's rules do not lead from its log to what its players saw.
        self._foreseen: tuple[dict[int, Pick], Fight, Round] | None = None

    @property
    def page(self) -> str:
        return self.battle.get_absolute_url()

    @property
    def conversation(self) -> str:
        return self.setup.conversation or (self.page if self.mode.chat else "")

    @property
    def goes_on(self) -> bool:
        """Whether it is a finished game of a series that it did not decide."""
        return self.record is not None and not self.setup.series.outcome(self.record.outcome)

    def seat_of(self, player_id: int | None) -> int | None:
        return next((i for i in self.humans if self.setup.seats[i].player == player_id), None)

    def waiting(self) -> list[int]:
        """The players' seats that have yet to pick."""
        states = self.fight.states
        return [i for i in self.humans if states[i].health and i not in self.picks]

    def staying(self, away: Collection[int]) -> list[int]:
        """The seats whose wishes start a rematch, or none if too few are left for one."""
        seats = [seat for seat in self.humans if seat not in away]
        return [] if away and len(seats) < FEWEST_STAYING else seats

    def take(self, rows: Iterable[Row]) -> bool:
        """Play stored rows, in order of round. False if one came before its round did."""
        for row in rows:
            if row.round == REMATCH_ROUND:
                self.again.add(row.seat)
            elif self.over:
                continue
            elif row.round > self.fight.round:
                return False
            elif row.round == self.fight.round and self.fight.states[row.seat].health:
                self.picks[row.seat] = Pick(row.move, row.target)
                self.last_pick = max(self.last_pick, row.at)
                if self.mode.stand_in and row.seat in self.humans:
                    self.picked_at[row.seat] = row.at
                if len(self.picks) == self.standing:
                    self._play()
        return True

    def _resolve(self, picks: dict[int, Pick]) -> tuple[Fight, Round]:
        if self._foreseen and self._foreseen[0] == picks:
            return self._foreseen[1:]
        dice = SeededDice(self.battle.seed, self.fight.round)
        fight, events = engine.play(self.fight, picks, dice)
        return fight, Round(events, [c.health for c in fight.states], dice.rolled)

    def _play(self) -> None:
        self.fight, played = self._resolve(self.picks)
        self.standing = len(played.health) - played.health.count(0)
        self.rounds.append(played)
        self.history.append(self.picks)
        self.picks, self.began, self.over = {}, self.last_pick, bool(self.fight.outcome)
        self._foreseen = None
        if times := self.picked_at:
            self.idle = {s for s, at in times.items() if at >= self._stand_in_time([s])}
            self.picked_at = {}

    def seal(self, picks: dict[int, Pick]) -> int:
        """For the row that completes this round with these picks, or 0 if they do not."""
        if len(picks) < self.standing:
            return 0
        self._foreseen = (picks, *self._resolve(picks))
        return seals.seal(picks, self._foreseen[1])

    def absorb(self, battle: Battle, rows: Iterable[Row]) -> None:
        """Catch up with what was read from the database, which may be older than memory."""
        self.battle.reprieve = max(self.battle.reprieve, battle.reprieve)
        self.battle.rematch = self.battle.rematch or battle.rematch
        if battle.record and not self.record:
            self.end(msgspec.json.decode(battle.record, type=Record))
        self.again.clear()  # A wish can be taken back.
        for number, some in groupby(rows, attrgetter("round")):
            if number == REMATCH_ROUND:
                self.take(some)
            elif not (self.record or self.diverged or number < self.fight.round):
                self._replay(list(some))

    def _replay(self, rows: Sequence[Row]) -> None:
        """Take one round's stored rows, unless today's rules make something else of them."""
        fight = self.fight
        sound = not self.over and rows[0].round == fight.round and all(map(self._is_legal, rows))
        if sound:
            self.take(rows)
            if self.fight is fight:
                sound = bool(self.waiting())  # Else it waits for a pick that no one can make.
            else:
                picks = self.history[-1]
                sound = not any(r.seal and seals.is_broken(r.seal, picks, self.fight) for r in rows)
        if not sound:
            self.fight = replace(self.fight, outcome=Outcome("abandoned"))
            self.rounds, self.picks, self.over, self.diverged = [], {}, True, True

    def _is_legal(self, row: Row) -> bool:
        standing = row.seat in self.fight.alive()
        return standing and (row.move == TIMEOUT or row.move in legal_moves(self.fight, row.seat))

    def end(self, record: Record) -> None:
        self.record, self.rounds, self.over = record, record.rounds, True

    def intents(self) -> dict[int, Pick]:
        """What each standing monster will do this round."""
        fight = self.fight
        return {
            seat: self.picks.get(seat)
            or tactics.intent(fight, seat, SeededDice(self.battle.seed, f"{fight.round}/{seat}"))
            for seat in self.monsters
            if fight.states[seat].health
        }

    @property
    def rest(self) -> int:
        """For how long its players may still be shown the battle before."""
        return REST_SECONDS if self.setup.series.played or self.setup.night else 0

    def full_time(self) -> float:
        if self.fight.round > 1 or self.fight.forgiving:
            return self.began + self.battle.clock
        return self.began + self.rest + FIRST_ROUND_CLOCKS * self.battle.clock

    def deadline(self) -> float | None:
        """When those who have not picked run out of time."""
        if self.over or not self.battle.clock:
            return None
        if self.mode.stand_in:
            due = self.picked_at and max(self._stand_in_time(self.waiting()), self.battle.reprieve)
            return due or None
        deadline = self.full_time()
        if self.fight.forgiving and all(map(self.absent, self.waiting())):
            deadline = min(deadline, self.last_pick + ABSENT_SECONDS)
        return max(deadline, self.battle.reprieve)

    def _stand_in_time(self, seats: list[int]) -> float:
        patience = IDLE_SECONDS if self.idle.issuperset(seats) else self.battle.clock
        return min(self.picked_at.values()) + patience

    def late_picks(self) -> dict[int, Pick]:
        """For those who have not picked in time."""
        if not self.mode.stand_in:
            return dict.fromkeys(self.waiting(), Pick(TIMEOUT))
        picks = self.intents() | self.picks
        for seat in self.waiting():
            picks[seat] = self.mode.stand_in(self.fight, seat, picks)
        return {seat: picks[seat] for seat in self.waiting()}

    def absent(self, seat: int) -> bool:
        return bool(self.history) and self.history[-1].get(seat) == Pick(TIMEOUT)

    def grace(self, now: float) -> float:
        """A deadline for someone whose connection dropped. No round can be drawn out for ever."""
        return min(now, self.full_time()) + min(GRACE_SECONDS, self.battle.clock)


_battle = prepared(lambda code: Battle.objects.filter(code=code))
_log = prepared(
    lambda pk: LogRow.objects.filter(battle=pk).order_by("round", "seat").values_list(*Row._fields)
)


def battle_of(code: str) -> Battle:
    if not (found := _battle(code)):
        raise Battle.DoesNotExist
    return found[0]


def log_of(battle_id: int) -> list[Row]:
    return [Row(*row) for row in _log(battle_id)]


def picks_of(battle_id: int) -> list[LoggedPick]:
    """Every round's picks, from the log or the pack. The log is read first, since it goes last."""
    logged = [row[1:5] for row in log_of(battle_id) if row.round != REMATCH_ROUND]
    return Battle.objects.get(pk=battle_id).packed_picks or logged


def read(code: str) -> tuple[Battle, list[Row]]:
    battle = battle_of(code)
    return battle, log_of(battle.pk)


def load(battle: Battle) -> Match:
    match = Match(battle)
    match.absorb(battle, log_of(battle.pk))
    return match


def load_by_code(code: str) -> Match:
    return load(battle_of(code))
