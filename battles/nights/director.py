"""Taking every night onward, whoever is watching. The sweeper of each process asks."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Q

from battles.models import Bout, Night
from battles.modes import duels
from battles.nights import bouts
from battles.nights.kind import Kind
from battles.nights.knockout import KNOCKOUT
from battles.nights.race import RACE
from battles.nights.state import State, Step
from battles.nights.timed import TIMED
from dragons.catalog import snapshot
from dragons.rules.nights.places import places
from dragons.rules.refusal import Refused
from dragons.web import rows

KINDS = {kind.key: kind for kind in (KNOCKOUT, TIMED, RACE)}
LIFETIME_SECONDS = 24 * 60 * 60  # Of a night that is never started, or never finished.
PASSES = 12  # One step can make the next due: a result, a tie, its battle.
STEPS_AT_A_TIME = 8  # SQLite has one writer, and battles wait for it.

logger = logging.getLogger(__name__)

_night = rows.prepared(lambda code: Night.objects.filter(code=code, ended=None))
_due = rows.prepared(
    lambda stale: Night.objects.filter(
        Q(started__isnull=False) | Q(opened__lt=stale), ended=None
    ).values_list("code", flat=True)
)


def kind_of(night: Night) -> Kind:
    return KINDS[night.kind]


def ranking(state: State) -> dict[int, int]:
    """The place of each entrant who has one, the best first. Once it has ended, they stay."""
    if state.night.ended:
        placed = sorted((e.place, pk) for pk, e in state.entrants.items() if e.place)
        return {pk: place for place, pk in placed}
    scores = kind_of(state.night).scores(state) if state.night.started else {}
    return places({pk: score for pk, score in scores.items() if not state.entrants[pk].struck_off})


def end(state: State) -> None:
    """Battles that are still being fought count for nothing."""
    for bout in state.open_bouts:
        bouts.close(bout, "void")
    kind_of(state.night).stop(state)
    for pk, place in ranking(state).items():
        rows.change(state.entrants[pk], place=place)
    rows.change(state.night, ended=state.now)


def _lacks_format(night: Night) -> bool:
    try:
        if kind_of(night).duels:
            duels.format_in(snapshot.current(), night.format_id or 0)
    except Refused:
        return True
    return False


def _walkovers(state: State, kind: Kind) -> Iterator[Step]:
    """No one waits for a player who has left, or has been removed, banned or deleted."""
    ended = [bout for bout, _ in bouts.finished(state)] if state.bout_of else []
    for bout in state.open_bouts:
        winner, loser = sorted(bout.pair, key=lambda pk: state.entrants[pk].gone)
        if kind.award and state.entrants[loser].gone and bout not in ended:
            yield partial(kind.award, state, bout, "walkover", winner)


def _steps(state: State) -> list[Step]:
    night, kind = state.night, kind_of(state.night)
    stale = (night.started or night.opened) + LIFETIME_SECONDS < state.now
    if not (stale or night.started):
        return []
    if stale or kind.is_over(state) or (_lacks_format(night) and not kind.battles(state)):
        return [partial(end, state)]
    someone_left = any(state.entrants[pk].gone for pk in state.bout_of)
    return list(_walkovers(state, kind) if someone_left else ()) or list(kind.steps(state))


def _take_steps(code: str) -> bool:
    """True if any was due. They are worked out with no lock, since mostly none is."""
    state = next(map(State, _night(code)), None)
    if not (state and (steps := _steps(state))):
        return False
    with transaction.atomic():
        if state.claim():
            for step in steps[:STEPS_AT_A_TIME]:
                # A hero may have gone into another fight since they were read.
                with suppress(Refused), transaction.atomic():
                    step()
            state.announce()
    return True


def advance(code: str) -> None:
    """Make the changes that are due. A fault stops no other night, nor the host's "End"."""
    try:
        for _ in range(PASSES):
            if not _take_steps(code):
                return
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Game night %s cannot go on. Its host can end it.", code)


def advance_all(now: float) -> bool:
    """True while any night is being played."""
    for code in (codes := _due(now - LIFETIME_SECONDS)):
        advance(code)
    return bool(codes)


def make_up_for(outage: float, now: float) -> None:
    """The time since a server last ran is given back, once, and no one is late by it."""
    running = Night.objects.filter(ended=None, started__isnull=False).exclude(outage=outage)
    lost = now - outage
    later = {name: F(name) + lost for name in ("started", "until")}
    running.update(**later, outage=outage, step=F("step") + 1)
    Bout.objects.filter(result="").update(called=now)
