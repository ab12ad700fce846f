"""This process's copy of a battle that someone is watching. Only stored rows move it on."""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

from battles import finisher, naming, news, starts, timekeeper
from battles.live import master, writer
from battles.live.audience import Audience
from battles.match import REST_SECONDS, Match, load_by_code, read
from battles.models import Battle, LogRow
from battles.modes.votes import BREAK
from battles.records import REMATCH_ROUND, Record, Row
from dragons.rules.combat.fight import NOBODY, WAIT, Outcome, Pick, legal_moves
from dragons.rules.refusal import Refused
from dragons.web import attendance, notices
from dragons.web.relay import spawn
from dragons.web.threads import in_db_thread

ARRIVAL_SECONDS = 4

# One lasts while a socket or a write refers to it.
LIVE_BATTLES: WeakValueDictionary[str, "LiveBattle"] = WeakValueDictionary()
_opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def live_battle(code: str) -> "LiveBattle":
    async with _opening.setdefault(code, asyncio.Lock()):
        if (live := LIVE_BATTLES.get(code)) is None:
            live = await bring_to_life(await in_db_thread(load_by_code, code))
        return live


async def bring_to_life(match: Match) -> "LiveBattle":
    """The live battle of a match that has just been read."""
    if (live := LIVE_BATTLES.get(match.battle.code)) is None:
        live = LiveBattle(match)
        live.advance()
    return live


class LiveBattle:
    def __init__(self, match: Match) -> None:
        self.match, self.id, self.code = match, match.battle.pk, match.battle.code
        self.audience, self.mind = Audience(match), master.Mind(match)
        self.sent: dict[int, dict[int, Pick]] = {}  # With the writer, by round and seat.
        self.page = match.page
        self.resting = False  # Between two games of a series.
        self.opened = self.heard = timekeeper.now()
        LIVE_BATTLES[self.code] = self

    # What players ask for.

    async def pick(self, seat: int, round_: int, move: int, foe: int, ally: int) -> None:
        match = self.match
        if round_ > match.fight.round:
            await self.refresh()
        fight, moves = match.fight, match.setup.fighters[seat].moves
        if match.over or round_ != fight.round:
            raise Refused("That round is over.")
        if seat in match.picks or seat in self.sent.get(round_, ()):
            return
        if not fight.states[seat].health:
            raise Refused("You have fallen, and can only watch.")
        if move == WAIT and legal_moves(fight, seat) == [WAIT]:
            target = NOBODY
        elif not 0 <= move < len(moves):
            raise Refused("You have no such move.")
        elif why := self.audience.screen.previews.of(fight, seat).obstacles[move]:
            raise Refused(f"You cannot use {moves[move].name}: {why}.")
        else:
            target = foe if moves[move].attacks else ally
        picks = {seat: Pick(move, target if 0 <= target < len(fight.fighters) else NOBODY)}
        if match.setup.difficulty:
            picks[master.SEAT] = await self.mind.pick()
        self.append(round_, picks)

    def surrender(self, seat: int) -> None:
        if not self.match.mode.surrender:
            raise Refused("Only a duel can be surrendered.")
        if not self.match.over:
            work = partial(finisher.cut_short, self.code, Outcome("surrender", 1 - seat))
            writer.submit(writer.Job(self.id, work, self.finished))

    def ask_again(self, seat: int) -> None:
        if not (self.match.record and self.match.mode.rematch) or self.match.goes_on:
            raise Refused("Only a finished duel can have a rematch.")
        self.append(REMATCH_ROUND, {seat: Pick(0)})

    def agreed(self, wishes: set[int]) -> bool:
        staying = self.match.staying(self.audience.screen.away)
        return bool(staying) and wishes.issuperset(staying)

    # Storing, and going on from what was stored.

    def append(self, round_: int, picks: dict[int, Pick]) -> None:
        """Log these picks. The monsters' are logged with the first of their round."""
        match, now = self.match, timekeeper.now()
        if match.monsters and round_ == match.fight.round:
            picks = {s: pick for s, pick in match.intents().items() if s not in match.picks} | picks
        sent, rows = self.sent.setdefault(round_, {}), []
        known = picks | sent
        seal = match.seal(known | match.picks) if round_ == match.fight.round else 0
        for seat, pick in picks.items():
            if seat not in sent:
                sent[seat] = pick
                rows.append(Row(self.id, round_, seat, pick.move, pick.target, now, seal))
        agreed = round_ == REMATCH_ROUND and self.agreed(match.again.union(known))
        job = writer.Job(self.id, rows, partial(self.appended, rows))
        writer.submit(job, urgent=bool(seal) or agreed)

    def appended(self, rows: list[Row], stored: list[Row] | Refused) -> None:
        for row in rows:
            del self.sent[row.round][row.seat]
        if isinstance(stored, Refused):
            self.audience.refuse(stored, {row.seat for row in rows})
        else:
            news.ROWS.forward(news.Stored(self.code, stored))
            self.take(stored)

    def take(self, rows: list[Row]) -> None:
        self.heard = timekeeper.now()
        if not self.match.take(rows):
            spawn(self.refresh())
        if self.match.picked_at:
            self.pick_for_absent()
        self.advance()

    def advance(self) -> None:
        """Do whatever the log now calls for, or else show it."""
        match = self.match
        if self.audience.storing:
            return
        if match.fight.outcome and not match.record:
            self.audience.storing = True
            work = partial(finisher.finish, match, match.fight.outcome)
            writer.submit(writer.Job(self.id, work, self.finished))
        elif match.record and not match.battle.rematch and self.agreed(match.again):
            self.audience.storing = True
            writer.submit(writer.Job(self.id, partial(starts.rematch, match), self.rematched))
        else:
            self.audience.show()
            if self.audience.players:
                self.mind.think()
            if match.record and match.goes_on and not self.resting:
                self.resting = True
                spawn(self.go_on())

    async def go_on(self) -> None:
        """Let a game's end be seen, then take its audience to the next, if that is being fought."""
        try:
            await self.refresh()
            await asyncio.sleep(REST_SECONDS)
            following = await live_battle(self.match.battle.rematch)
        finally:
            self.resting = False
        if not following.match.record:
            self.move_to(following)

    def finished(self, record: Record | Refused | None) -> None:
        self.audience.storing = False
        if isinstance(record, Refused):
            self.audience.refuse(record, set(self.match.humans))
        elif record is None:
            spawn(self.refresh())
        else:
            self.match.end(record)
            news.CHANGES.forward(news.Changed(self.code))
            self.advance()

    def rematched(self, following: Match | Refused | None) -> None:
        self.audience.storing = False
        if isinstance(following, Refused):
            self.withdraw_wishes(self.match.humans)
            self.audience.refuse(following, set(self.match.humans))
        elif following is None:
            spawn(self.refresh())
        else:
            self.match.battle.rematch = following.battle.code
            news.CHANGES.forward(news.Changed(self.code))
            self.move_to(LIVE_BATTLES.get(following.battle.code) or LiveBattle(following))

    def withdraw_wishes(self, seats: list[int]) -> None:
        """Forget wishes for a rematch, which must not start one when their players are gone."""
        self.match.again.difference_update(seats)
        wishes = LogRow.objects.filter(
            battle=self.match.battle, round=REMATCH_ROUND, seat__in=seats
        )
        writer.submit(writer.Job(self.id, wishes.delete, self.changed))

    def changed(self, result: object) -> None:
        news.CHANGES.forward(news.Changed(self.code))
        spawn(self.refresh())

    def move_to(self, live: "LiveBattle") -> None:
        live.audience.screen.follow(self.audience.screen)
        for viewer in self.audience.everyone():
            viewer.watch(live)

    async def refresh(self) -> None:
        """Read the battle again, for what another process or the admin has done to it."""
        self.heard = timekeeper.now()
        stored = await in_db_thread(read, self.code)
        had_rematch = self.match.battle.rematch
        self.match.absorb(*stored)
        rematched = self.match.battle.rematch and not (had_rematch or self.match.goes_on)
        if rematched and self.audience.everyone():
            self.move_to(await live_battle(self.match.battle.rematch))
        self.advance()

    async def rename(self) -> None:
        setup = await in_db_thread(naming.decode, self.match.battle.setup)
        if setup != self.match.setup:
            self.match.setup, self.match.names = setup, naming.fighter_names(setup)
            self.audience.redraw()

    # Clocks.

    async def call_time(self) -> None:
        """Time out whoever is late, once the database agrees that they are."""
        await self.refresh()
        deadline = self.match.deadline()
        if deadline and deadline <= timekeeper.now():
            self.append(self.match.fight.round, self.match.late_picks())

    def pick_for_absent(self) -> None:
        """Let the stand-in pick before any clock runs out, if a player here can only wait."""
        match, away = self.match, self.audience.screen.away
        if match.over or self.sent.get(match.fight.round):
            return
        late, now, clock = set(match.waiting()), timekeeper.now(), match.battle.clock
        due = late.issubset(away)
        if not match.picked_at:  # So no clock runs, and whoever is waiting has fallen.
            if now - match.began > BREAK.total_seconds():
                return  # The party has stopped, and goes on when a standing hero picks.
            stalled = now > max(match.began, self.opened) + 2 * clock
            due = stalled or (due and now > self.opened + clock)
        if due and set(match.humans).difference(late, away):
            self.append(match.fight.round, match.late_picks())

    def tab(self, seat: int) -> attendance.Tab:
        return self.page, self.match.setup.seats[seat].player

    def notice_absences(self) -> None:
        """Show who is not here, once they have had time to come."""
        match, screen = self.match, self.audience.screen
        due = max(self.opened, match.battle.started + match.rest) + ARRIVAL_SECONDS
        if len(match.humans) > 1 and timekeeper.now() > due:
            away = [seat for seat in match.humans if attendance.is_away(self.tab(seat))]
            if away != screen.away:
                screen.away = away
                self.advance()
            if match.mode.stand_in:
                self.pick_for_absent()

    def connection_changed(self, seat: int | None, *, present: bool) -> None:
        """A duellist who drops, or a raider who comes back, gets a little more time."""
        if seat is None or (not present and attendance.is_open(self.tab(seat))):
            return
        match, deadline = self.match, self.match.deadline()
        rematching = match.battle.rematch or self.audience.storing
        if not present and seat in match.again and not rematching:
            self.withdraw_wishes([seat])
        if not deadline or match.mode.stand_in:
            return
        if seat not in match.waiting() or present != match.fight.forgiving:
            return
        until = match.grace(timekeeper.now())
        if until > deadline and (not present or match.absent(seat)):
            battle = Battle.objects.filter(pk=self.id, reprieve__lt=until)
            work = partial(battle.update, reprieve=until)
            writer.submit(writer.Job(self.id, work, self.changed))


@news.ROWS.listen
def _rows_stored(message: news.Stored) -> None:
    if live := LIVE_BATTLES.get(message.code):
        live.take(message.rows)


@news.CHANGES.listen
def _battle_changed(message: news.Changed) -> None:
    if live := LIVE_BATTLES.get(message.code):
        spawn(live.refresh())


@notices.REVOCATIONS.listen
def _player_changed(message: notices.Revoked) -> None:
    for live in list(LIVE_BATTLES.values()):
        if live.match.seat_of(message.player) is not None:
            spawn(live.rename())
