"""The battle screen as named parts. This is the one filter on what a viewer may see.

The page shows every part, and a socket frame carries those that have changed.
"""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from math import ceil
from typing import Any, NamedTuple

from markupsafe import Markup

from battles.live.chat import Said
from battles.live.tips import tip
from battles.match import Match
from dragons.rules.combat.endings import listed, tell
from dragons.rules.combat.events import OF_A_KIND, OF_A_STATUS, Event, narrate
from dragons.rules.combat.fight import NOBODY, Pick
from dragons.rules.combat.previews import Previews, preview
from dragons.rules.dice import fingerprint
from dragons.rules.effects import Status
from dragons.web.fragments import macro

PARTS = "battles/parts.html"
WARNED_ROUNDS = 20
MOVES = '<div id="moves" class="moves">{}</div>'
# The statuses, each with its barrier and its stacks, then whether wound up, and whether enraged.
Marks = tuple[tuple[tuple[Status, int, int], ...], bool, bool] | tuple[()]


class Picture(NamedTuple):
    """What one viewer has on screen. `entries` counts the log's rounds and its ending."""

    code: str
    seat: int | None
    entries: int
    parts: dict[str, str]


NOTHING = Picture("", None, 0, {})


@lru_cache(maxsize=8192)
def part(name: str, *values: Any) -> str:
    """A part depends on nothing but its values, and battles keep meeting the same ones."""
    return str.__str__(macro(PARTS, name)(*values))


def plate(
    seat: int, health: int, full: int, before: int, mana: int | None = None, marks: Marks = ()
) -> str:
    """A fighter's bar and numbers. The whole is seldom seen twice, and its pieces are."""
    gauge = part("gauge", ceil(100 * health / full), ceil(100 * before / full))
    return (
        f'<div id="plate-{seat}" class="plate{"" if health else " fallen"}">{gauge}'
        f"<p>{part('life', health, full)}{part('mana', mana)}</p>{part('marks', *marks)}</div>"
    )


class Screen:
    def __init__(self, match: Match) -> None:
        self.match, self.previews = match, Previews()
        self.names = match.names
        # Mana is of no interest on a fighter who has nothing to spend it on.
        self.casters = [any(move.mana for move in f.moves) for f in match.setup.fighters]
        self.blank = {f"flag-{seat}": part("flag", seat) for seat in range(len(self.names))}
        self.blank |= {
            "ending": part("no_ending"),
            "moves": MOVES.format(""),
            "tip": part("tip", ""),
        }
        self.chat: tuple[tuple[Said, ...], str] = (), part("chat", ())
        self.away: list[int] = []  # The seats of players who do not have the page open.
        self.latest = (0, 0, "")  # The stretch of the log that was last rendered.

    def pictures(
        self, seats: Iterable[int | None], chat: tuple[Said, ...] = ()
    ) -> dict[int | None, Picture]:
        match = self.match
        intents = match.intents() if match.monsters and not match.over else {}
        shared = self.blank.copy()
        for seat in range(len(self.names)):
            shared[f"plate-{seat}"] = self._plate(seat)
        if match.mode.chat:
            if chat is not self.chat[0]:
                self.chat = chat, macro(PARTS, "chat")(chat)
            shared["chat"] = self.chat[1]
        entries = len(match.rounds) + bool(match.record)
        return {
            seat: Picture(match.battle.code, seat, entries, shared | self._own(seat, intents))
            for seat in seats
        }

    def frame(self, seen: Picture, picture: Picture) -> str:
        """What turns the one into the other."""
        if seen.code != picture.code or seen.entries > picture.entries:
            return self.whole(picture)
        changed = [html for name, html in picture.parts.items() if seen.parts.get(name) != html]
        if picture.entries > seen.entries:
            news = self.log(seen.entries, picture.entries)
            changed.append(f'<div id="log" hx-swap-oob="beforeend">{news}</div>')
        return "".join(changed)

    def whole(self, picture: Picture) -> Markup:
        match = self.match
        return macro("battles/stage.html", "battle")(
            match.battle,
            match.setup,
            match.names,
            fingerprint(match.battle.seed),
            picture.seat,
            {name: Markup(html) for name, html in picture.parts.items()},
            Markup(self.log(0, picture.entries)),
        )

    def page(self, player_id: int | None, chat: tuple[Said, ...] = ()) -> Markup:
        seat = self.match.seat_of(player_id)
        return self.whole(self.pictures([seat], chat)[seat])

    def log(self, start: int, stop: int) -> str:
        if self.latest[:2] != (start, stop):
            self.latest = (start, stop, "".join(map(self._entry, range(start, stop))))
        return self.latest[2]

    def _entry(self, index: int) -> str:
        """No template, since names make every line new and a template costs five times as much."""
        match = self.match
        if match.record and index == len(match.rounds):
            lines = "".join(
                [f"<p>{escape(tell(e, self.names))}</p>\n" for e in match.record.payout.lines]
            )
            return f'<div class="round closing">{lines}</div>'
        lines = "".join(map(self._line, match.rounds[index].events))
        return f'<div class="round" data-round="{index + 1}">{lines}</div>'

    def _line(self, event: Event) -> str:
        """With all that a script needs to act it out, so that none reads the words."""
        what, statuses = event.what, self.match.statuses
        cue, name = f"{what} {event.actor} {event.target} {event.amount}", ""
        if what in OF_A_KIND:
            cue += f" {event.note}"
        elif what in OF_A_STATUS:
            cue += f" {statuses[event.note].colour}"
        elif what in ("uses", "effect", "harms"):
            name = f' data-name="{escape(event.note)}"'
        return f'<p data-event="{cue}"{name}>{escape(narrate(event, self.names, statuses))}</p>\n'

    def _plate(self, seat: int) -> str:
        match = self.match
        now, rounds = match.fight.states[seat], match.rounds
        before = rounds[-2].health[seat] if len(rounds) > 1 else match.first_health[seat]
        health = rounds[-1].health[seat] if rounds else before
        if match.record:
            return plate(seat, health, now.stats.health, before)
        statuses = tuple([(a.status, a.barrier, a.stacks) for a in now.statuses])
        marks = statuses, now.wound_up is not None, now.enraged
        mana = now.mana if self.casters[seat] else None
        return plate(seat, health, now.stats.health, before, mana, marks)

    def _own(self, seat: int | None, intents: dict[int, Pick]) -> dict[str, str]:
        """The parts that are not the same for everyone."""
        match, fight = self.match, self.match.fight
        if match.over:
            parts = {"turn": part("turn", "over", fight.round, 0)}
            return parts | {"ending": self._ending(seat)} if match.record else parts
        parts = {f"flag-{s}": self._flag(s, seat, intents) for s in (*intents, *match.picks)}
        state = "watch"
        if seat is not None and fight.states[seat].health:
            state = "wait" if seat in match.picks else "choose"
            parts["moves"], parts["tip"] = self._moves(seat), part("tip", tip(fight, seat, intents))
        for away in self.away:
            if away not in match.picks:
                parts[f"flag-{away}"] = part("absence", away)
        if warning := self._warning():
            parts["tip"] = part("warning", warning)
        parts["turn"] = part("turn", state, fight.round, int(match.deadline() or 0))
        return parts

    def _absentees(self) -> str:
        return (
            listed([self.match.setup.seats[seat].name for seat in self.away]) if self.away else ""
        )

    def _warning(self) -> str:
        if self.away:
            verb = "is" if len(self.away) == 1 else "are"
            return f"{self._absentees()} {verb} not here. The clock is running."
        if self.match.fight.round > (last := self.match.fight.rules.rounds) - WARNED_ROUNDS:
            return f"Round {last} is the last. After it, no one wins."
        return ""

    def _flag(self, seat: int, viewer: int | None, intents: dict[int, Pick]) -> str:
        """Over a fighter's head: a monster's intent, an ally's pick, or just 'Ready'."""
        match, fighters = self.match, self.match.setup.fighters
        allied = viewer not in (None, seat) and fighters[viewer or 0].side == fighters[seat].side
        if not (allied or seat in intents):
            return part("flag", seat, "Ready")
        pick = intents.get(seat) or match.picks[seat]
        if pick.move < 0:
            return part("flag", seat, "Waiting")
        plan = preview(match.fight, seat, pick.move)
        several = len(match.humans) > 1 and pick.target not in (NOBODY, seat)
        return part("intent", seat, plan, pick.target, self.names[pick.target] if several else "")

    def _moves(self, seat: int) -> str:
        previews, pick = self.previews.of(self.match.fight, seat), self.match.picks.get(seat)
        picked, locked = pick.move if pick else None, pick is not None
        feint = self.match.fight.rules.feint
        buttons = [part("button", o, locked, picked == o.index, feint) for o in previews]
        if all(o.obstacle for o in previews):
            buttons.append(part("wait_button", locked))
        return MOVES.format("".join(buttons))

    def _ending(self, seat: int | None) -> str:
        match = self.match
        return macro("battles/ending.html", "ending")(
            match.battle,
            match.setup,
            match.names,
            match.record,
            seat,
            match.again,
            self._absentees(),
        )
