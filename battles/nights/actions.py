"""What the players and the host of a night ask for."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from battles import timekeeper
from battles.models import Entrant, Night
from battles.modes import duels
from battles.nights import director
from battles.nights.director import kind_of
from battles.nights.state import State, changing
from dragons.catalog import snapshot
from dragons.heroes import departures
from dragons.heroes.models import Player
from dragons.rules.refusal import Refused
from dragons.web import attendance, limits, notices, rows

FEWEST, MOST = 2, 64
TERMS = ("kind", "format_id", "adventure", "clock", "games", "minutes")
STATUSES = {"pause": "paused", "resume": "", "leave": "left"}
HOST_GONE = timedelta(minutes=3)  # Long enough to leave the game and send its link around.
NOT_PLAYING = "You are not playing in this game night."
OVER = "This game night is over."


@transaction.atomic
def create(
    host: Player, terms: Mapping[str, Any], players: Sequence[int | None] = (), **more: Any
) -> Night:
    limits.CHALLENGES.spend(host.pk)
    night = Night.objects.create(host=host, opened=timekeeper.now(), **terms, **more)
    rows.create([Entrant(night=night, player_id=player) for player in players or [host.pk]])
    return night


def obstacle(state: State, player_id: int | None) -> str:
    """Why this player, who is not playing, cannot join."""
    night, entrant = state.night, state.by_player.get(player_id)
    if night.ended:
        return OVER
    if entrant and entrant.status == "removed":
        return "The host has removed you from this game night."
    if state.time_is_up or (night.started and not kind_of(night).timed):
        return "This game night has begun, and takes no one new. You may watch."
    if not entrant and sum(not each.struck_off for each in state.entrants.values()) >= MOST:
        return f"This game night is full: {MOST} players at most. You may watch."
    return ""


def join(code: str, player: Player) -> None:
    with changing(code) as state:
        if (entrant := state.by_player.get(player.pk)) and not entrant.gone:
            return
        if why := obstacle(state, player.pk):
            raise Refused(why)
        Entrant.objects.update_or_create(night=state.night, player=player, defaults={"status": ""})
        attendance.expect((state.page, player.pk))
    director.advance(code)


def set_status(code: str, player: Player, status: str) -> None:
    """Pause, go on, or leave. A match that is left is lost."""
    with changing(code) as state:
        entrant = state.by_player.get(player.pk)
        if state.night.ended:
            raise Refused(OVER)
        if not entrant or entrant.gone:
            raise Refused(NOT_PLAYING)
        if status == "paused" and not kind_of(state.night).pauses:
            raise Refused("Only a timed arena has pauses.")
        if status == "left" and not state.night.started:
            entrant.delete()
        else:
            rows.change(entrant, status=status)
    director.advance(code)


@contextmanager
def _hosting(code: str, player: Player, *, ended: bool = False) -> Iterator[State]:
    with changing(code) as state:
        if state.night.host_id != player.pk:
            raise Refused("Only the host of a game night can do that.", cause="forbidden")
        if bool(state.night.ended) != ended:
            raise Refused("This game night is not over yet." if ended else OVER)
        yield state
    director.advance(code)


def host_has_gone(night: Night) -> bool:
    """A night needs its host only until it starts."""
    if night.started or night.ended:
        return False
    return not (night.host and (night.host.seen or night.host.joined) > timezone.now() - HOST_GONE)


def take_over(code: str, player: Player) -> None:
    with changing(code) as state:
        if not any(entrant.player_id == player.pk for entrant in state.staying):
            raise Refused(NOT_PLAYING)
        if not host_has_gone(state.night):
            raise Refused("This game night has a host.")
        rows.change(state.night, host_id=player.pk)


def change_terms(code: str, host: Player, terms: Mapping[str, Any]) -> None:
    with _hosting(code, host) as state:
        if state.night.started:
            raise Refused("This game night has begun, so its terms stay.")
        rows.change(state.night, **terms)


def start(code: str, host: Player) -> None:
    with _hosting(code, host) as state:
        night, kind = state.night, kind_of(state.night)
        if night.started:
            return
        if len(state.staying) < FEWEST:
            raise Refused(f"A game night needs {FEWEST} players. Send the link to a friend.")
        if kind.duels:
            duels.format_in(snapshot.current(), night.format_id or 0)
        until = state.now + 60 * night.minutes if kind.timed else None
        rows.change(night, started=state.now, until=until)
        kind.start(state)


def remove(code: str, host: Player, entrant_id: int) -> None:
    with _hosting(code, host) as state:
        entrant = state.entrants.get(entrant_id)
        if not (entrant and entrant.player_id) or entrant.player_id == host.pk:
            raise Refused("There is no such player to remove.")
        rows.change(entrant, status="removed")
        notices.revoke(entrant.player_id)  # Out of the chat too.


def call(code: str, host: Player, number: int, winner: int) -> None:
    """Decide a match that is waiting, or being fought."""
    with _hosting(code, host) as state:
        bout, award = state.bout_of.get(winner), kind_of(state.night).award
        if not (bout and award and bout.number == number):
            raise Refused("That match is over.")
        award(state, bout, "called", winner)
        called = f"The host has called the match for {state.entrants[winner].name}."
        for entrant in bout.pair:
            state.tell(state.entrants[entrant], called)


def end(code: str, host: Player) -> None:
    director.advance(code)  # A battle that has just been won counts.
    with _hosting(code, host) as state:
        director.end(state)


def again(code: str, host: Player) -> str:
    """The code of the next night, which has the same terms, people and television."""
    with _hosting(code, host, ended=True) as state:
        last = state.night
        if not last.following:
            terms = {name: getattr(last, name) for name in TERMS}
            players = [each.player_id for each in state.staying]
            night = create(host, terms, players, television=last.television)
            rows.change(last, following=night.code)
        return last.following


@receiver(departures.departed)
def _departed(player_id: int, **signal: Any) -> None:
    """The night of a host who is banned or deleted passes to whoever came first."""
    for code in Night.objects.filter(host=player_id, ended=None).values_list("code", flat=True):
        with changing(code) as state:
            if heir := next((e for e in state.staying if e.player_id != player_id), None):
                rows.change(state.night, host_id=heir.player_id)
                state.tell(heir, "The host has left the game, so the game night is yours.")
            else:
                director.end(state)
