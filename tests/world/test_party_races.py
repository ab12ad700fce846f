"""Whatever a party's members send at the same instant, nothing is doubled and nothing is lost."""

from collections import Counter
from functools import partial
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from battles import finisher
from battles.models import Battle
from battles.modes import votes
from dragons.heroes import actions
from dragons.heroes.actions import Order
from dragons.rules.dungeon import prices
from dragons.rules.dungeon.votes import Vote
from dragons.rules.refusal import Refused
from shop import counter
from tests.factories import named
from tests.live import together
from tests.rules.strategies import seeded
from tests.world.partying import gather
from world import parties, party_actions
from world.actions import take_all
from world.models import FloorItem, Stall

SIZE = 3
members = st.integers(0, SIZE - 1)
DEEDS = ("give", "give", "buy", "buy", "drop", "take_all", "vote", "vote", "count", "leave")
presses = st.tuples(st.sampled_from(DEEDS), members, members)
bursts = st.lists(st.lists(presses, min_size=3, max_size=7), min_size=1, max_size=3)


def potion_price(member):
    potion = named(member.catalog.items, "Health Potion")
    return potion, prices.price(potion.price, prices.opinion(prices.Memory(), member.hero))


def press(party, deed, who, other):
    """What a page that was drawn just now would send."""
    me, friend = party[who], party[other]
    player, thing = me.player, next((owned.id for owned in me.hero.backpack), 0)
    (potion, price), clerk = potion_price(me), me.run.stalls.get().clerk_id
    in_party = partial(parties.do, player, me.pk)
    return {
        "give": partial(in_party, party_actions.give, Order(thing, str(friend.pk))),
        "leave": partial(in_party, party_actions.leave, Order()),
        "buy": partial(counter.do, player, me.pk, clerk, "buy", potion.id, price),
        "drop": partial(actions.do, player, me.pk, actions.drop, Order(thing)),
        "take_all": partial(actions.do, player, me.pk, take_all, Order()),
        "vote": partial(
            votes.cast, player, me.pk, Vote("door", me.place.doors()[0].door if other else 1), 1
        ),
        "count": partial(votes.count, me.row.party),
    }[deed]


def wealth(party):
    """The party's gold, and its things wherever they lie, less those that clerks have sold."""
    runs = [member.pk for member in party]
    things = Counter(owned.item.id for member in party for owned in member.hero.items)
    things.update(FloorItem.objects.filter(room__run__in=runs).values_list("item", flat=True))
    sold = [item for stall in Stall.objects.filter(run__in=runs) for item in stall.sold]
    things.subtract(sold)
    return sum(member.hero.gold for member in party), things


def race(bursts):
    party = gather(SIZE)
    for member in party:
        member.set(gold=2 * potion_price(member)[1])
    (gold, things), battles = wealth(party), Battle.objects.count()
    for burst in bursts:
        sent = [press(party, *each) for each in burst]
        with patch.object(votes, "count_due", lambda *_: due(party)):
            answers = together(*sent)
        assert all(isinstance(a, Refused) for a in answers if isinstance(a, Exception)), answers
        bought = [
            s
            for s, a in zip(sent, answers, strict=True)
            if s.func is counter.do and not isinstance(a, Refused)
        ]
        gold -= sum(purchase.args[-1] for purchase in bought)
        assert wealth(party) == (gold, things)

    staying = [member for member in party if not member.row.died]
    ways = {(m.run.depth, m.run.door, m.run.rooms.count(), m.row.battle_code) for m in staying}
    assert len(ways) <= 1
    fights = {code for *_, code in ways if code}
    assert Battle.objects.count() == battles + len(fights)
    for code in fights:
        assert [seat.hero for seat in staying[0].match().setup.seats if seat.hero] == [
            m.pk for m in staying
        ]
        finisher.abandon(code)


def due(party):
    """At once, if there is a vote to count."""
    ballot = parties.ballot_of(party[0].party)
    return ballot.opened if ballot.votes else None


def examples(count):
    return settings(seeded(count), suppress_health_check=list(HealthCheck))


@pytest.mark.slow
@examples(60)
@given(bursts)
def test_no_race_of_votes_gifts_and_purchases_doubles_or_loses_anything(committed, bursts):
    race(bursts)


def test_gifts_cross_while_the_last_votes_open_a_door(committed):
    gifts = [("give", 0, 1), ("give", 0, 2), ("give", 1, 0), ("buy", 1, 0), ("buy", 1, 0)]
    race([gifts, [("vote", 0, 1), ("vote", 1, 1), ("vote", 2, 1), ("count", 0, 0), *gifts]])
