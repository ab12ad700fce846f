from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from battles.models import Battle
from battles.modes import delves
from dragons.heroes.actions import do
from dragons.rules.dungeon import prices
from dragons.rules.refusal import Refused
from shop import counter
from tests.factories import named
from tests.world.delving import Delver
from world import actions
from world.actions import Order

TABS = 4


def successes(action):
    """How many of several tabs get through, when all send the same thing at once."""
    together = Barrier(TABS)

    def send(_):
        together.wait()
        try:
            action()
        except Refused:
            return 0
        finally:
            connection.close()
        return 1

    with ThreadPoolExecutor(TABS) as tabs:
        return sum(tabs.map(send, range(TABS)))


@pytest.fixture
def me(committed):
    delver = Delver()
    yield delver
    delver.player.delete()


def test_a_point_is_spent_once(me):
    assert (
        successes(lambda: do(me.player, me.pk, actions.ACTIONS["spend"], Order(choice="strength")))
        == 1
    )
    assert me.hero.skill_points == 0


def test_a_thing_is_picked_up_once(me):
    me.do("drop", thing=me.owned("Ration")[0].id)
    order = Order(me.place.floor()[0].id)
    assert successes(lambda: do(me.player, me.pk, actions.pick_up, order)) == 1
    assert (len(me.owned("Ration")), me.place.floor()) == (2, [])


def test_gold_is_spent_once(me):
    potion, clerk = named(me.catalog.items, "Health Potion"), me.run.stalls.get().clerk_id
    price = prices.price(potion.price, prices.opinion(prices.Memory(), me.hero))
    me.set(gold=2 * price - 1)
    assert successes(lambda: counter.do(me.player, me.pk, clerk, "buy", potion.id, price)) == 1
    assert (me.hero.gold, len(me.owned("Health Potion"))) == (price - 1, 3)


def test_a_door_is_opened_once(me):
    battles = Battle.objects.count()
    assert successes(lambda: delves.open_door(me.player, me.pk, 1, 0)) == TABS
    assert Battle.objects.count() == battles + 1
    assert me.run.rooms.count() == 2
    me.flee()
