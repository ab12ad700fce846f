"""One battle or one viewer goes wrong, and no one else pays for it."""

import asyncio
import time

from battles import finisher
from battles.live.audience import Audience
from battles.live.screen import NOTHING
from battles.match import load
from battles.models import Battle
from battles.modes import spars
from dragons.heroes.models import Hero
from dragons.rules.combat.fight import Outcome
from tests.battles.offline import play
from tests.factories import make_duel, make_hero
from tests.live import together, until
from tests.world.delving import Delver
from world.models import Run


def is_written_off(match):
    record = load(Battle.objects.get(pk=match.battle.pk)).record
    held = Hero.objects.filter(battle_code=match.battle.code).exists()
    return record.outcome == Outcome("abandoned") and not held


def test_a_battle_that_cannot_be_paid_can_still_be_ended_and_looked_at(db, client):
    me = Delver()
    me.open(me.approach(lambda room: room.enemies))
    match = me.match()
    Run.objects.filter(pk=me.pk).delete()
    finisher.abandon(match.battle.code)
    assert is_written_off(match)
    for page in ("", "replay/", "dice/"):
        assert client.get(match.battle.get_absolute_url() + page).status_code == 200


def test_the_sweeper_goes_past_battles_that_cannot_be_read_and_ends_the_old_ones(server):
    young, old, sound = (spars.start_spar(make_hero().pk).battle for _ in range(3))
    battles = Battle.objects.filter(pk__in=[young.pk, old.pk, sound.pk])
    battles.filter(pk=old.pk).update(started=0)
    battles.exclude(pk=sound.pk).update(setup="{}")
    battles.update(next_check=0)
    until(
        lambda: not battles.filter(finished=False, next_check__lt=time.time()).exists(),
        "the sweeper",
    )
    assert f"Battle {young.code} cannot go on" in server.log.read_text()
    server.excuse_log()
    assert list(battles.filter(finished=True)) == [old]
    assert not Hero.objects.filter(battle_code=old.code).exists()
    assert battles.get(pk=young.pk).title == "A battle that cannot be read"
    battles.exclude(pk=sound.pk).delete()


class Viewer:
    def __init__(self, audience, seat):
        self.audience, self.seat, self.seen = audience, seat, NOTHING
        self.frames, self.choked = [], False
        audience.add(self)

    def push(self, html):
        self.frames.append(html)
        if self.choked:
            self.audience.remove(self)


def test_hanging_up_on_one_player_costs_the_other_no_round(db):
    match = make_duel("Epic")
    audience = Audience(match)
    slow, other = Viewer(audience, 0), Viewer(audience, 1)
    slow.choked = True
    play(match, 0, 0)

    async def show():
        audience.show()
        await asyncio.sleep(0)

    together(lambda: asyncio.run(show()))
    assert 'data-round="1"' in other.frames[-1]
