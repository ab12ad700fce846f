"""A battle's log as HTML: its opening, an entry for each round, and one for its ending."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from battles.match import Match
from dragons.rules.combat.endings import tell
from dragons.rules.combat.events import OF_A_KIND, OF_A_STATUS, Event, narrate
from dragons.rules.combat.fight import MAX_SIDE
from dragons.rules.effects import Status

PLACEHOLDERS = [f"\0{seat}\1" for seat in range(2 * MAX_SIDE)]  # No name can hold a NUL.


@lru_cache(maxsize=8192)
def _line(event: Event, status: Status | None) -> str:
    """With all that a script needs to act it out, and with placeholders for the names."""
    what = event.what
    cue, name = f"{what} {event.actor} {event.target} {event.amount}", ""
    if what in OF_A_KIND:
        cue += f" {event.note}"
    elif status and what in OF_A_STATUS:
        cue += f" {status.colour}"
    elif what in ("uses", "effect", "harms"):
        name = f' data-name="{escape(event.note)}"'
    words = narrate(event, PLACEHOLDERS, {event.note: status} if status else {})
    return f'<p data-event="{cue}"{name}>{escape(words, False)}</p>\n'


def _lines(sentences: Iterable[str]) -> str:
    return "".join([f"<p>{escape(sentence, False)}</p>\n" for sentence in sentences])


class Log:
    def __init__(self, match: Match) -> None:
        self.match, self.names = match, match.names
        self.escaped_names = [(PLACEHOLDERS[s], escape(name)) for s, name in enumerate(self.names)]
        self.latest = (0, 0, "")  # The last entries asked for, which every viewer asks for in turn.

    def whole(self, stop: int) -> str:
        return _lines(self.match.mode.opening(self.match.setup)) + self.entries(0, stop)

    def entries(self, start: int, stop: int) -> str:
        if start == stop:
            return ""
        if self.latest[:2] != (start, stop):
            self.latest = (start, stop, "".join(map(self._entry, range(start, stop))))
        return self.latest[2]

    def _entry(self, index: int) -> str:
        match = self.match
        if match.record and index == len(match.rounds):
            lines = _lines(tell(event, self.names) for event in match.record.payout.lines)
            return f'<div class="round closing">{lines}</div>'
        status = match.statuses.get
        lines = "".join([_line(event, status(event.note)) for event in match.rounds[index].events])
        for placeholder, name in self.escaped_names:
            lines = lines.replace(placeholder, name)
        return f'<div class="round" data-round="{index + 1}">{lines}</div>'
