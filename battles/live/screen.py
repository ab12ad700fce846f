"""The battle screen as named parts. This is the one filter on what a viewer may see.

The page shows every part, and a socket frame carries those that have changed.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from battles.live.coach import advice
from battles.live.hands import Hands
from battles.live.log import Log
from battles.live.parts import SLOT, Part, changes, html, part, within
from battles.live.tips import fallen_tip, tip
from battles.match import Match
from battles.records import ONE_GAME
from dragons.rules.combat.endings import listed
from dragons.rules.combat.fight import Pick, targets
from dragons.rules.combat.previews import Options, Preview, Previews, repeats
from dragons.rules.dice import fingerprint
from dragons.web.fragments import macro

WARNED_ROUNDS = 20
NO_MOVES = '<div id="moves" class="moves"></div>'


class Drawn(NamedTuple):
    """What one viewer has on screen. `entries` counts the log's rounds and its ending."""

    code: str
    seat: int | None
    entries: int
    parts: dict[str, Part]  # A battle's have the same names, in the same order.
    cast: object = None  # Two battles with equal casts differ only in their parts and logs.


NOTHING = Drawn("", None, 0, {})


@lru_cache(maxsize=16384)
def _gauge(seat: int, percent: int, before: int) -> str:
    return part("gauge", percent, before).replace(SLOT, f"bar-{seat}")


def _health(seat: int, now: int, full: int, before: int) -> tuple[str, str]:
    """The start of a plate. Its bar drains from `before`."""
    return _gauge(seat, ceil(100 * now / full), ceil(100 * before / full)), part("life", seat, now)


def plate(seat: int, health: int, full: int, before: int) -> str:
    """A fighter's health alone, as a replay shows it."""
    bar = _health(seat, health, full, before)
    return html((part("plate", seat, full), *bar, part("points", seat), part("marks", seat)))


@lru_cache(maxsize=4096)
def _button(shown: Preview, feint: float) -> Part:
    which = shown.index, shown.move, shown.unleash
    return (
        part("button", shown.index, shown.move),
        part("label", *which, shown.left),
        part("gist", *which, shown.amounts),
        part("note", *which, shown.obstacle, shown.might, feint),
    )


@lru_cache(maxsize=16384)
def _moves(options: Options, feint: float) -> Part:
    """The script locks them by the turn, so a pick changes none."""
    buttons = [_button(options.preview(index), feint) for index in range(len(options.moves))]
    if all(options.obstacles):
        buttons.append(part("wait_button"))
    return within(part("moves", len(buttons)), *buttons)


class Screen:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.names, setup = match.names, match.setup
        self.log = Log(match)
        fighters = tuple([replace(fighter, experience=0) for fighter in setup.fighters])
        alike = replace(setup, fighters=fighters, series=ONE_GAME, conversation="")
        self.cast = match.mode.key, setup.series.games, alike
        # Mana is of no interest on a fighter who has nothing to spend it on.
        self.casters = [any(move.mana for move in f.moves) for f in fighters]
        self.unmarked = [(part("points", s), part("marks", s)) for s in range(len(fighters))]
        self.blank: dict[str, Part] = {
            **{f"flag-{seat}": part("flag", seat) for seat in range(len(fighters))},
            "code": part("code").replace(SLOT, match.battle.code),
            "fingerprint": part("fingerprint").replace(SLOT, fingerprint(match.battle.seed)),
            "ending": part("no_ending"),
            "moves": NO_MOVES,
            "tip": part("tip", ""),
            "turn": "",
        }
        self.hands = Hands(fighters) if match.mode.open_hands else None
        self.away: list[int] = []  # The seats of players who do not have the page open.
        # What was last drawn, since most of it stays from one frame to the next.
        self.shared: tuple[object, object, dict[str, Part]] = None, None, {}
        self.bars: dict[int, tuple[tuple[int, int], tuple[str, str, str]]] = {}
        self.moves: dict[int | None, Part] = {}
        self.endings: dict[int | None, tuple[str, bool]] = {}

    @cached_property
    def previews(self) -> Previews:
        return Previews(self.match.setup.fighters)

    def follow(self, earlier: "Screen") -> None:
        """A rematch of the same cast has the same numbers on its buttons."""
        if earlier.cast == self.cast:
            self.previews = earlier.previews

    def draw(self, seats: Iterable[int | None]) -> dict[int | None, Drawn]:
        match, shared = self.match, self._shared()
        code, entries = match.battle.code, len(match.rounds) + bool(match.record)
        intents = match.intents() if match.monsters and not match.over else {}
        deadline, warning, by_seat = match.deadline(), self._warning(), {}
        for seat in seats:
            own = self._ended(seat) if match.over else self._own(seat, intents, deadline, warning)
            if match.setup.series.games > 1:
                own["series"] = self._series(seat)
            if self.hands:
                own |= self.hands.seen_by(seat, match.fight, self.previews)
            by_seat[seat] = Drawn(code, seat, entries, shared | own, self.cast)
        return by_seat

    def frame(self, seen: Drawn, drawn: Drawn) -> str:
        """What turns the one into the other."""
        if seen.code == drawn.code and seen.entries <= drawn.entries:
            swap, news = "beforeend", self.log.entries(seen.entries, drawn.entries)
        elif drawn.seat is not None and (seen.seat, seen.cast) == (drawn.seat, drawn.cast):
            swap, news = "innerHTML", self.log.whole(drawn.entries)
        else:
            return self.whole(drawn)
        frame = changes(seen.parts.values(), drawn.parts.values())
        return f'{frame}<div id="log" hx-swap-oob="{swap}">{news}</div>' if news else frame

    def whole(self, drawn: Drawn) -> Markup:
        return macro("battles/stage.html", "battle")(
            self.match.battle,
            self.match.setup,
            self.names,
            drawn.seat,
            {name: Markup(html(each)) for name, each in drawn.parts.items()},
            Markup(self.log.whole(drawn.entries)),
            bool(self.match.conversation),
        )

    def page(self, player_id: int | None) -> Markup:
        seat = self.match.seat_of(player_id)
        return self.whole(self.draw([seat])[seat])

    def _shared(self) -> dict[str, Part]:
        """The parts that are the same for everyone."""
        match, (fight, record, parts) = self.match, self.shared
        if fight is not match.fight or record is not match.record:
            parts = self.blank.copy()
            for seat in range(len(self.names)):
                parts[f"plate-{seat}"] = self._plate(seat)
            self.shared = match.fight, match.record, parts
        return parts

    def _series(self, seat: int | None) -> str:
        series, record = self.match.setup.series, self.match.record
        wins = (series.after(record.outcome) if record else series).wins
        return part("series", series.played + 1, series.games, wins[::-1] if seat else wins)

    def _plate(self, seat: int) -> Part:
        match = self.match
        now, rounds = match.fight.states[seat], match.rounds
        before = rounds[-2].health[seat] if len(rounds) > 1 else match.first_health[seat]
        health = rounds[-1].health[seat] if rounds else before, now.stats.health
        if seat not in self.bars or self.bars[seat][0] != health:
            shell = part("plate", seat, health[1], self.casters[seat])
            self.bars[seat] = health, (shell, *_health(seat, *health, before))
        mana, marks = self.unmarked[seat]
        if not match.record:
            if self.casters[seat]:
                mana = part("points", seat, now.mana)
            if now.statuses or now.wound_up is not None or now.enraged:
                statuses = tuple(map(attrgetter("status", "barrier", "stacks"), now.statuses))
                marks = part("marks", seat, statuses, now.wound_up is not None, now.enraged)
        return (*self.bars[seat][1], mana, marks)

    def _own(
        self, seat: int | None, intents: dict[int, Pick], deadline: float | None, warning: str
    ) -> dict[str, Part]:
        """The parts that are not the same for everyone."""
        match, fight, parts = self.match, self.match.fight, dict[str, Part]()
        for other in (*intents, *match.picks):
            parts[f"flag-{other}"] = self._flag(other, seat, intents)
        state, picked = "watch", None
        if seat is not None and fight.states[seat].health:
            state, picked = (
                ("wait", match.picks[seat].move) if seat in match.picks else ("choose", None)
            )
            options = self.previews.of(fight, seat)
            parts["moves"] = self.moves[seat] = _moves(options, fight.rules.feint)
            coached = match.mode.practice and advice(fight, intents)
            parts["tip"] = part("tip", coached or tip(fight, seat, intents, options.obstacles))
        elif seat is not None:
            parts["tip"] = part("tip", fallen_tip(fight, seat))
        for away in self.away:
            if away not in match.picks:
                parts[f"flag-{away}"] = part("absence", away)
        if warning:
            parts["tip"] = part("warning", warning)
        turn = part("turn", state, fight.round, picked, bool(deadline))
        parts["turn"] = turn.replace(SLOT, str(int(deadline))) if deadline else turn
        return parts

    def _absentees(self) -> str:
        return (
            listed([self.match.setup.seats[seat].name for seat in self.away]) if self.away else ""
        )

    def _warning(self) -> str:
        if self.away:
            verb = "is" if len(self.away) == 1 else "are"
            so = f", and {verb} played cautiously" if self.match.mode.stand_in else ""
            return f"{self._absentees()} {verb} not here{so or '. The clock is running'}."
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
        plan = self.previews.of(match.fight, seat).preview(pick.move)
        more = repeats(match.fight, seat, plan.move)
        if plan.move.stance == "flee" or (len(match.humans) == 1 and plan.move.attacks):
            return part("intent", seat, plan, more, pick.target)
        reached = targets(match.fight, seat, plan.move, pick.target)
        target = pick.target if pick.target in reached else reached[0]
        name = "all" if plan.move.area else "" if target == seat else self.names[target]
        return part("intent", seat, plan, more, target, name, viewer in reached)

    def _ended(self, seat: int | None) -> dict[str, Part]:
        """The moves are hidden now, and are left in place for a rematch."""
        match = self.match
        parts: dict[str, Part] = {
            "turn": part("turn", "over", match.fight.round),
            "moves": self.moves.get(seat, NO_MOVES),
        }
        if not match.record:
            return parts
        if seat not in self.endings:
            mode, setup = match.mode, match.setup
            stays = match.goes_on or (seat is None and mode.part_of_a_run)
            links = () if stays else mode.onward(setup, match.record.outcome)
            draw = macro("battles/ending.html", "ending")
            ending = draw(match.battle, setup, self.names, match.record, seat, links)
            self.endings[seat] = str.__str__(ending), not any(link.primary for link in links[:1])
        shell, primary = self.endings[seat]
        offered = seat is not None and bool(match.mode.rematch) and not match.goes_on
        wishes, staying = (seat in match.again, len(match.again)), len(match.staying(self.away))
        following = match.battle.rematch, match.goes_on
        offer = offered and match.mode.rematch_name, self._absentees(), len(self.away), staying
        rematch = part("rematch", *following, *offer, *wishes, primary)
        return parts | {"ending": (shell, rematch)}
