"""A night as it is stored, read once for a step or a drawing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404

from battles import starts, timekeeper
from battles.models import Bout, Entrant, Night
from dragons.web import attendance, boards, notices, rows
from world.models import Run

Step = Callable[[], object]  # A change that is due, to be made once the night is claimed.

_entrants = rows.prepared(
    lambda night: Entrant.objects.filter(night=night).select_related("player__hero").order_by("pk")
)
_open_bouts = rows.prepared(
    lambda night: Bout.objects.filter(night=night, result="").order_by("number")
)
_runs = rows.prepared(
    lambda race: Run.objects.filter(race=race).select_related("hero").defer("journey")
)


class State:
    """The night's row is read first, so its `step` tells whether the rest is still true."""

    def __init__(self, night: Night) -> None:
        self.night, self.now = night, timekeeper.now()
        self.page = night.get_absolute_url()

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {entrant.pk: entrant for entrant in _entrants(self.night.pk)}

    @cached_property
    def by_player(self) -> dict[int | None, Entrant]:
        return {each.player_id: each for each in self.entrants.values() if each.player_id}

    @cached_property
    def staying(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if not entrant.gone]

    @cached_property
    def open_bouts(self) -> list[Bout]:
        return _open_bouts(self.night.pk)

    @cached_property
    def bout_of(self) -> dict[int, Bout]:
        return {entrant: bout for bout in self.open_bouts for entrant in bout.pair}

    @cached_property
    def bouts(self) -> dict[int, Bout]:
        """All of them, by number. Only a knockout has so few."""
        return {bout.number: bout for bout in self.night.bouts.all()}

    @cached_property
    def runs(self) -> dict[int, Run]:
        """Each racer's, by entrant."""
        racers = self.by_player
        return {racers[r.player_id].pk: r for r in _runs(self.night.code) if r.player_id in racers}

    @property
    def time_is_up(self) -> bool:
        return self.night.until is not None and self.night.until <= self.now

    def is_away(self, player_id: int | None) -> bool:
        return attendance.is_away((self.page, player_id or 0))

    def absence(self, entrant: Entrant) -> str:
        """Why they are not in the room, as words to follow their name."""
        return "has left" if entrant.gone else "is away" if self.is_away(entrant.player_id) else ""

    def hindrance(self, entrant: Entrant) -> str:
        """Why they cannot begin a duel now, as words to follow their name."""
        if entrant.gone or not entrant.player:
            return self.absence(entrant)
        hero = entrant.player.hero
        why = starts.hindrance(hero) if hero else "needs a new hero"
        return why or self.absence(entrant)

    def tell(self, entrant: Entrant, message: str) -> None:
        """On whatever page they have open, with the way back if that is another."""
        if entrant.player_id:
            way = (self.page, "Go there") if self.is_away(entrant.player_id) else ()
            notices.tell(entrant.player_id, message, *way)

    def announce(self) -> None:
        boards.announce(self.page)
        boards.announce(self.night.television_url)

    def claim(self) -> bool:
        """Hold the night until the commit. False if it has changed since it was read."""
        same = Night.objects.filter(pk=self.night.pk, step=self.night.step)
        return bool(same.update(step=F("step") + 1))


@contextmanager
def changing(code: str) -> Iterator[State]:
    """One action on a night, in one transaction, after whatever else is being done to it."""
    with transaction.atomic():
        Night.objects.filter(code=code).update(step=F("step") + 1)
        state = State(get_object_or_404(Night, code=code))
        yield state
        state.announce()
