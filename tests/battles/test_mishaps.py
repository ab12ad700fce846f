"""One battle or one viewer goes wrong, and no one else pays for it."""

import time

import pytest

from battles import duels, finisher
from battles.live import sweeper
from battles.live.audience import Audience
from battles.live.table import Table
from battles.match import load
from battles.models import Battle, LogRow
from battles.screen import Picture
from dragons.heroes.models import Hero
from dragons.rules.fight import Outcome
from tests.battles.offline import play
from tests.factories import make_duel, make_hero

pytestmark = pytest.mark.django_db


def spoil(match):
    """Log a round that today's rules cannot play."""
    for seat in (0, 1):
        LogRow.objects.create(battle=match.battle, round=1, seat=seat, move=99, target=-1, at=0)


def is_written_off(match):
    record = load(Battle.objects.get(pk=match.battle.pk)).record
    held = Hero.objects.filter(fight=match.battle.code).exists()
    return record.outcome == Outcome("abandoned") and not held


def test_a_battle_whose_log_cannot_be_played_can_still_be_ended_and_looked_at(client):
    match = make_duel()
    spoil(match)
    finisher.abandon(match.battle.code)
    assert is_written_off(match)
    for page in ("", "replay/", "dice/"):
        assert client.get(match.battle.get_absolute_url() + page).status_code == 200


def test_a_battle_that_cannot_be_paid_can_still_be_ended(monkeypatch):
    match = duels.start_spar(make_hero().pk)
    monkeypatch.delitem(finisher.PAYOUTS, Battle.Kind.SPAR)
    finisher.abandon(match.battle.code)
    assert is_written_off(match)


def test_the_sweeper_goes_past_battles_that_cannot_be_played_and_ends_the_old_ones(monkeypatch):
    async def here(function, *args, **kwargs):
        return function(*args, **kwargs)

    # The test's transaction is only seen from its own thread.
    monkeypatch.setattr("battles.live.writer.aside", here)
    monkeypatch.setattr(sweeper, "aside", here)
    monkeypatch.setattr(Audience, "show", Audience._show)
    watched, young, old, sound = (duels.start_spar(make_hero().pk) for _ in range(4))
    table = Table(watched)
    for match in (table.match, young, old):
        spoil(match)
    Battle.objects.filter(pk=old.battle.pk).update(started=0)
    Battle.objects.update(due=0)
    with pytest.raises(StopIteration):  # It never waits, so it needs no event loop.
        sweeper.sweep(restarted=True).send(None)
    assert is_written_off(old)
    for match in (young, sound):
        assert Battle.objects.get(pk=match.battle.pk).due > time.time()


class Viewer:
    def __init__(self, audience, seat):
        self.audience, self.seat, self.seen = audience, seat, Picture("", None, 0, {})
        self.frames, self.choked = [], False
        audience.add(self)

    def push(self, html):
        self.frames.append(html)
        if self.choked:
            self.audience.remove(self)


def test_hanging_up_on_one_player_costs_the_other_no_round():
    match = make_duel("Epic")
    audience = Audience(match)
    slow, other = Viewer(audience, 0), Viewer(audience, 1)
    slow.choked = True
    play(match, 0, 0)
    audience._show()
    assert 'data-round="1"' in other.frames[-1]
