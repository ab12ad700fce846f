"""Reviews on demand. A page asks and is answered at once: no page thread waits for the worker."""

import threading
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import cache

import msgspec

from battles.match import picks_of
from battles.models import Battle, KeptReview
from battles.records import Record, Setup
from battles.review.worker import Findings, review_duel
from dragons import workers
from dragons.rules.combat import engine
from dragons.rules.combat.fight import Pick
from dragons.rules.refusal import Refused
from dragons.web import limits

QUEUE = 8  # Reviews that the worker may have before it. Other pages ask again.
UNCLAIMED = 64  # Finished reviews held for pages that have not come back for them.

_asked: dict[str, Future[Findings]] = {}
_lock = threading.Lock()


@cache
def _pool() -> Executor:
    return workers.pool(1)


def findings_for(battle: Battle, setup: Setup, record: Record, client: str) -> Findings | None:
    """A finished duel's review, or nothing yet."""
    if kept := KeptReview.objects.filter(battle=battle).first():
        return msgspec.json.decode(kept.findings, type=Findings)
    try:
        work = _asked.get(battle.code) or _ask(battle, setup, record, client)
        if work is None or not work.done():
            return None
        with _lock:
            _asked.pop(battle.code, None)
        findings = work.result()
    except BrokenExecutor:
        _pool.cache_clear()
        raise Refused(
            "The review was cut short. Reload to start it again.", cause="outage"
        ) from None
    kept = KeptReview(battle=battle, findings=msgspec.json.encode(findings).decode())
    KeptReview.objects.bulk_create([kept], ignore_conflicts=True)
    return findings


def _ask(battle: Battle, setup: Setup, record: Record, client: str) -> Future[Findings] | None:
    # A round in which time ran out was neither picked nor rolled.
    rounds = [played for played in record.rounds if all(e.what != "late" for e in played.events)]
    history: list[dict[int, Pick]] = [{} for _ in rounds]
    for number, seat, move, target in picks_of(battle.pk):
        if number <= len(history):
            history[number - 1][seat] = Pick(move, target)
    recorded = [(played.events, played.health) for played in rounds]
    with _lock:
        done = [code for code, work in _asked.items() if work.done()]
        if battle.code not in _asked and len(_asked) - len(done) < QUEUE:
            limits.REVIEWS.spend(client)
            for code in done[:-UNCLAIMED]:
                del _asked[code]
            start = engine.begin(setup.fighters, setup.rules)
            work = _pool().submit(review_duel, start, battle.seed, history, recorded)
            _asked[battle.code] = work
        return _asked.get(battle.code)
