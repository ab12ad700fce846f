"""Ratings with uncertainty, by OpenSkill's Plackett-Luce model on a scale around 1500."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from battles import ledger
from battles.models import Standing
from battles.models.standing import FIRST_DOUBT, FIRST_RATING

MODEL = PlackettLuce(mu=FIRST_RATING, sigma=FIRST_DOUBT, beta=FIRST_DOUBT / 2, tau=FIRST_DOUBT / 50)
DOUBTS = 2  # The ladder ranks by what a player is very likely worth at least.
CHANGES = ("rating", "doubt", "score", "won", "lost", "drawn")


def rate(player_ids: Sequence[int], winner: int | None) -> list[tuple[float, float]]:
    """Count a duel, won by the player at index `winner`. Gives each rating before and after."""
    known = ledger.lock(Standing, player_ids)
    if len(known) < len(player_ids):
        Standing.objects.bulk_create([Standing(pk=pk) for pk in player_ids], ignore_conflicts=True)
        known = ledger.lock(Standing, player_ids)
    standings = [known[pk] for pk in player_ids]
    before = [[MODEL.rating(standing.rating, standing.doubt)] for standing in standings]
    after = MODEL.rate(before, ranks=[int(winner not in (None, side)) for side in (0, 1)])
    changes = []
    for side, (standing, [rating]) in enumerate(zip(standings, after, strict=True)):
        changes.append((standing.rating, rating.mu))
        standing.rating, standing.doubt = rating.mu, rating.sigma
        standing.score = rating.mu - DOUBTS * rating.sigma
        standing.won += winner == side
        standing.lost += winner == 1 - side
        standing.drawn += winner is None
    ledger.update(Standing, standings, CHANGES)
    return changes
