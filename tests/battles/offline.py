"""Playing a stored battle with no server: rows into the log, then the finisher."""

import time

from battles import finisher
from battles.live.writer import Job, store
from battles.records import Row
from dragons.rules.fight import legal_moves


def play(match, *moves):
    """One round: a move for each of the first seats, and the monsters' own."""
    picks = {seat: (move, -1) for seat, move in enumerate(moves) if move is not None}
    picks |= {seat: (pick.move, pick.target) for seat, pick in match.intents().items()}
    pk, number = match.battle.pk, match.fight.round
    rows = [Row(pk, number, seat, *pick, time.time()) for seat, pick in picks.items()]
    match.take(store([Job(pk, rows, print)])[0])


def play_out(match):
    """Everyone uses their first open move until it is over, and it is paid."""
    while not match.over:
        standing, seats = match.fight.standing(), range(len(match.setup.seats))
        pickers = [s for s in standing if not match.setup.fighters[s].tactic]
        play(match, *(legal_moves(match.fight, s)[0] if s in pickers else None for s in seats))
    return finish(match)


def finish(match):
    match.end(finisher.finish(match, match.fight.outcome))
    return match.record
