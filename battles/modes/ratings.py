"""Ratings with uncertainty, by OpenSkill's Plackett-Luce model on a scale around 1500.

A spare account cannot be told from a friend, so a duel counts by how much the foe has at stake.
"""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from django.contrib.auth.hashers import is_password_usable
from django.utils import timezone
from openskill.models import PlackettLuce

from battles import sql
from battles.models import Standing
from battles.models.standing import FIRST_DEVIATION, FIRST_RATING
from battles.records import Discount, Rated
from dragons.web import rows

MODEL = PlackettLuce(
    mu=FIRST_RATING, sigma=FIRST_DEVIATION, beta=FIRST_DEVIATION / 2, tau=FIRST_DEVIATION / 50
)
DEVIATIONS = 2  # The ladder ranks by what a player is very likely worth at least.
REPEAT_SHARES = (1, 0.5, 0.25)  # Of a day's duels between the same two. Later ones count nothing.
GUEST_SHARE = 0.25
SEASONED = 10  # The duels after which a foe counts in full.
PROVEN = 3  # The duels before which a foe, like any guest, lifts no one past the ceiling.
CEILING = 1600
CHANGES = ("rating", "deviation", "score", "won", "lost", "drawn", "seasoning", "met_on", "met")
MEETINGS = msgspec.json.Decoder(dict[int, int])


class Foe(NamedTuple):
    guest: bool
    seasoning: int
    meetings: int  # Earlier today.

    @property
    def proven(self) -> bool:
        return not self.guest and self.seasoning >= PROVEN


def weigh(rating: float, foe: Foe) -> tuple[float, Discount]:
    """The share of the usual change that a duel with this foe makes, and why it is not all."""
    shares: dict[Discount, float] = {
        "": 1,
        "repeat": REPEAT_SHARES[foe.meetings] if foe.meetings < len(REPEAT_SHARES) else 0,
        "newcomer": foe.seasoning / SEASONED,
    }
    if foe.guest:
        shares["guest"] = GUEST_SHARE
    if not foe.proven and rating > CEILING:
        shares["ceiling"] = 0  # With nothing to win, there is nothing to lose.
    why = min(shares, key=shares.__getitem__)
    return shares[why], why


def _move(standing: Standing, foe: Foe, rating: float, deviation: float) -> Rated:
    """Take the standing its share of the way to where the model puts it."""
    before = standing.rating
    share, why = weigh(before, foe)
    if share:
        standing.rating += share * (rating - before)
        if foe.proven:
            standing.deviation += share * (deviation - standing.deviation)
        elif standing.rating > CEILING:
            standing.rating, share, why = CEILING, (CEILING - before) / (rating - before), "ceiling"
        standing.score = standing.rating - DEVIATIONS * standing.deviation
    return Rated(before, share, why)


def _lock(player_ids: Sequence[int]) -> list[tuple[Standing, str]]:
    known = sql.lock_standings(player_ids)
    if len(known) < len(player_ids):
        Standing.objects.bulk_create([Standing(pk=pk) for pk in player_ids], ignore_conflicts=True)
        known = sql.lock_standings(player_ids)
    return [known[pk] for pk in player_ids]


def _meet(standing: Standing, password: str, other_id: int) -> Foe:
    """Note one more duel with the other player. Gives the foe that this one is to them."""
    today = timezone.now().date()
    met = MEETINGS.decode(standing.met) if standing.met_on == today else {}
    guest = not is_password_usable(password)
    foe = Foe(guest, standing.seasoning, met.get(other_id, 0))
    standing.seasoning += foe.meetings < len(REPEAT_SHARES)
    standing.met_on = today
    standing.met = msgspec.json.encode(met | {other_id: foe.meetings + 1}).decode()
    return foe


def rate(player_ids: Sequence[int], winner: int | None) -> list[tuple[float, Rated]]:
    """Count a duel, won by the player at index `winner`. Gives each new rating, and its making."""
    (one, first_password), (two, second_password) = _lock(player_ids)
    standings = one, two
    if one.struck_off or two.struck_off:
        return [(each.rating, Rated(each.rating, 0, "struck_off")) for each in standings]
    before = [[MODEL.rating(standing.rating, standing.deviation)] for standing in standings]
    after = MODEL.rate(before, ranks=[int(winner not in (None, side)) for side in (0, 1)])
    foes, changes = (_meet(two, second_password, one.pk), _meet(one, first_password, two.pk)), []
    for side, (standing, foe, [full]) in enumerate(zip(standings, foes, after, strict=True)):
        rated = _move(standing, foe, full.mu, full.sigma)
        changes.append((standing.rating, rated))
        standing.won += winner == side
        standing.lost += winner == 1 - side
        standing.drawn += winner is None
    rows.save(standings, CHANGES)
    return changes
