"""Playing a stored battle with no server: rows into the log, then the finisher."""

import time

from battles import finisher
from battles.live.writer import Job, store
from battles.records import Row
from dragons.rules.combat.endings import tell
from dragons.rules.combat.fight import TIMEOUT, Pick, legal_moves


def play(match, *moves):
    """One round: a move for each of the first seats, as a player could, and the monsters' own."""
    picks = {seat: Pick(move) for seat, move in enumerate(moves) if move is not None}
    for seat, pick in picks.items():
        assert seat in match.fight.alive()
        assert pick.move in (TIMEOUT, *legal_moves(match.fight, seat))
    picks |= match.intents()
    pk, number, seal = match.battle.pk, match.fight.round, match.seal(picks | match.picks)
    rows = [
        Row(pk, number, s, pick.move, pick.target, time.time(), seal) for s, pick in picks.items()
    ]
    match.take(store([Job(pk, rows, print)])[0])


def told(match, events):
    return [tell(event, match.names) for event in events]


def play_out(match):
    """Everyone uses their first open move until it is over, and it is paid."""
    while not match.over:
        standing, seats = match.fight.alive(), range(len(match.setup.seats))
        pickers = [s for s in standing if not match.setup.fighters[s].tactic]
        play(match, *(legal_moves(match.fight, s)[0] if s in pickers else None for s in seats))
    return finish(match)


def finish(match):
    match.end(finisher.finish(match, match.fight.outcome))
    return match.record
