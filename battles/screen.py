"""The battle screen as named parts. This is the one filter on what a viewer may see.

The page shows every part, and a socket frame carries those that have changed.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from battles.chat import KINDS as CHAT_KINDS
from battles.chat import Said
from battles.match import Match
from battles.tips import tip
from dragons.fragments import macro
from dragons.rules import damage
from dragons.rules.dice import fingerprint
from dragons.rules.events import narrate
from dragons.rules.fight import Pick
from dragons.rules.offers import Offer, offer

PARTS = "battles/parts.html"


class Picture(NamedTuple):
    """What one viewer has on screen. `entries` counts the log's rounds and its ending."""

    code: str
    seat: int | None
    entries: int
    parts: dict[str, str]


@lru_cache(maxsize=8192)
def part(name: str, *values: Any) -> str:
    """A part depends on nothing but its values, and battles keep meeting the same ones."""
    return str.__str__(macro(PARTS, name)(*values))


class Screen:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.names = [fighter.name for fighter in match.setup.fighters]
        self.offers: dict[int, tuple[int, list[Offer]]] = {}  # By seat, with their round.
        self.latest = (0, 0, "")  # The stretch of the log that was last rendered.

    def pictures(
        self, seats: Iterable[int | None], chat: tuple[Said, ...] = ()
    ) -> dict[int | None, Picture]:
        match = self.match
        shared = {f"plate-{seat}": self._plate(seat) for seat in range(len(self.names))}
        if match.battle.kind in CHAT_KINDS:
            shared["chat"] = macro(PARTS, "chat")(chat) if chat else part("chat", ())
        intents = {} if match.over else match.intents()
        entries = len(match.rounds) + bool(match.record)
        return {
            seat: Picture(match.battle.code, seat, entries, shared | self._own(seat, intents))
            for seat in seats
        }

    def frame(self, seen: Picture, picture: Picture) -> str:
        """What turns the one into the other."""
        if seen.code != picture.code:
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
            fingerprint(match.battle.seed),
            picture.seat,
            {name: Markup(html) for name, html in picture.parts.items()},
            Markup(self.log(0, picture.entries)),
        )

    def log(self, start: int, stop: int) -> str:
        if self.latest[:2] != (start, stop):
            self.latest = (start, stop, "".join(map(self._entry, range(start, stop))))
        return self.latest[2]

    def _entry(self, index: int) -> str:
        match = self.match
        if match.record and index == len(match.rounds):
            return macro(PARTS, "closing")(match.record.payout.lines)
        lines = [(event, narrate(event, self.names)) for event in match.rounds[index].events]
        return macro(PARTS, "round")(index + 1, lines)

    def _plate(self, seat: int) -> str:
        match = self.match
        now, start = match.fight.conditions[seat], match.setup.fighters[seat]
        first = start.stats.health if start.health is None else start.health
        before, health = [first, first, *(round_.health[seat] for round_ in match.rounds[-2:])][-2:]
        if match.record:
            return part("plate", seat, health, now.stats.health, before)
        marks: tuple[str, ...] = tuple(affliction.status for affliction in now.afflictions)
        marks += ("windup",) * (now.wound_up is not None) + ("enraged",) * now.enraged
        # Mana is of no interest on a fighter who has nothing to spend it on.
        mana = (now.mana, now.stats.mana) if any(move.mana for move in start.moves) else None
        return part("plate", seat, health, now.stats.health, before, mana, marks)

    def _own(self, seat: int | None, intents: dict[int, Pick]) -> dict[str, str]:
        match = self.match
        parts = {f"flag-{s}": self._flag(s, seat, intents) for s in range(len(self.names))}
        parts["turn"], parts["moves"] = self._turn(seat), self._moves(seat)
        playing = seat is not None and not match.over and match.fight.conditions[seat].health
        parts["tip"] = part("tip", tip(match.fight, seat or 0, intents) if playing else "")
        parts["ending"] = self._ending(seat) if match.record else part("no_ending")
        return parts

    def _flag(self, seat: int, viewer: int | None, intents: dict[int, Pick]) -> str:
        """Over a fighter's head: a monster's intent, an ally's pick, or just 'Ready'."""
        match, fighters = self.match, self.match.setup.fighters
        if match.over or not (seat in intents or seat in match.picks):
            return part("flag", seat, "")
        allied = viewer not in (None, seat) and fighters[viewer or 0].side == fighters[seat].side
        if not (allied or seat in intents):
            return part("flag", seat, "Ready")
        pick = intents.get(seat) or match.picks[seat]
        if pick.move < 0:
            return part("flag", seat, "Waiting")
        plan = offer(match.fight, seat, pick.move)
        several = len(match.humans) > 1 and pick.target not in (-1, seat)
        return part("intent", seat, plan, pick.target, self.names[pick.target] if several else "")

    def _turn(self, seat: int | None) -> str:
        match = self.match
        if match.over:
            state = "over"
        elif seat is None or not match.fight.conditions[seat].health:
            state = "watch"
        else:
            state = "wait" if seat in match.picks else "choose"
        return macro(PARTS, "turn")(state, match.fight.round, match.deadline())

    def _moves(self, seat: int | None) -> str:
        match, fight = self.match, self.match.fight
        if seat is None or match.over or not fight.conditions[seat].health:
            return part("moves", ())
        if self.offers.get(seat, (0,))[0] != fight.round:
            indexes = range(len(fight.fighters[seat].moves))
            self.offers[seat] = (fight.round, [offer(fight, seat, index) for index in indexes])
        picked = match.picks[seat].move if seat in match.picks else None
        offers = self.offers[seat][1]
        buttons = tuple(
            part("button", o, picked is not None, picked == o.index, damage.FEINT_FACTOR)
            for o in offers
        )
        if all(o.obstacle for o in offers):
            buttons += (part("wait_button", picked is not None),)
        return part("moves", buttons)

    def _ending(self, seat: int | None) -> str:
        match = self.match
        return macro("battles/ending.html", "ending")(
            match.battle, match.setup, match.record, seat, match.again
        )
