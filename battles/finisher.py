"""The one way in which a battle ends, whatever the cause."""

import logging
import time

import msgspec
from django.db import InterfaceError, OperationalError, transaction

from battles import rewards, sql, starts
from battles.match import Match, load_by_code
from battles.models import Battle, Result
from battles.news import CHANGES, Changed
from battles.records import ABANDONED, Payout, Record, Reward
from dragons.heroes.models import Hero
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import Outcome
from dragons.web import live_pages, rows

RESULT = ("player_id", "battle_id", "verdict", "gained", "rating", "share")

logger = logging.getLogger(__name__)


def verdict(outcome: Outcome, side: int) -> str:
    if outcome.winner is None:
        return "void" if outcome.how == "abandoned" else "drawn"
    return "won" if outcome.winner == side else "lost"


def _result(match: Match, seat: int, outcome: Outcome, payout: Payout) -> tuple[object, ...]:
    """The columns of `RESULT`."""
    reward = payout.rewards.get(seat, Reward())
    how = verdict(outcome, match.setup.fighters[seat].side)
    share = reward.rated.share if reward.rated else None
    return match.setup.seats[seat].player, match.battle.pk, how, reward.gained, reward.rating, share


@transaction.atomic(savepoint=False)
def finish(match: Match, outcome: Outcome) -> Record | None:
    """Claim the battle, pay, free its heroes and store its record. Nothing if it had ended."""
    battle, seats = match.battle, match.setup.seats
    if match.diverged:
        changed = (Event("rules_changed", 0),)
        return _write_off(
            battle.code, Payout(changed, dict.fromkeys(match.humans, Reward(0, changed)))
        )
    locked = sql.lock_heroes([seats[seat].hero for seat in match.humans])
    if not sql.claim_finish(battle.pk):
        return None
    were_there = match.setup.series.played or match.setup.night
    if outcome.how == "timeout" and len(match.rounds) == 1 and not were_there:
        outcome = Outcome("abandoned")  # Someone never came.
    heroes = {
        seat: locked[seats[seat].hero][0] for seat in match.humans if seats[seat].hero in locked
    }
    payout = match.mode.pay(match, outcome, heroes)
    for hero in heroes.values():
        hero.battle_code = ""
    rows.save(list(heroes.values()), ("battle_code", *rewards.CHANGES))
    if not match.mode.part_of_a_run:
        rows.insert(Result, RESULT, [_result(match, seat, outcome, payout) for seat in heroes])
    record = Record(match.rounds, outcome, payout, time.time())
    sql.store_record(battle.pk, msgspec.json.encode(record).decode())
    if not match.setup.series.outcome(outcome):
        starts.next_game(match, outcome)  # At once, so that nothing else can take its heroes.
    return record


@transaction.atomic(savepoint=False)
def cut_short(code: str, outcome: Outcome) -> Record | None:
    """End a battle now. If its log has already decided it, that result stands."""
    match = load_by_code(code)
    CHANGES.tell(Changed(code))
    return finish(match, match.fight.outcome or outcome)


def abandon(code: str) -> None:
    """End a battle that is stuck or forgotten, with no winner."""
    try:
        with transaction.atomic():
            cut_short(code, Outcome("abandoned"))
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Battle %s cannot be played or paid, so it is written off.", code)
        _write_off(code, ABANDONED)


@transaction.atomic
def _write_off(code: str, payout: Payout) -> Record | None:
    """Free the heroes as they went in. It asks nothing of the rules, which may be what failed."""
    heroes = Hero.objects.filter(battle_code=code)
    for player_id in heroes.values_list("player", flat=True):
        live_pages.redraw(player_id)
    heroes.update(battle_code="")
    record = Record([], Outcome("abandoned"), payout, time.time())
    unfinished = Battle.objects.filter(code=code, finished=False)
    claimed = unfinished.update(finished=True, record=msgspec.json.encode(record).decode())
    CHANGES.tell(Changed(code))
    return record if claimed else None
