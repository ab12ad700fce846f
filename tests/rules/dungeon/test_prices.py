from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dragons.rules.dungeon import prices, trade
from dragons.rules.dungeon.prices import Memory, Opinion
from dragons.rules.heroes import gear
from dragons.rules.heroes.hero import Owned
from dragons.rules.heroes.sheet import DRIVEN_BY
from dragons.rules.refusal import Refused
from tests.rules.dungeon.makers import hero, item
from tests.rules.strategies import seeded

FINE, OTHER = item("clothes", style=1), item("clothes", style=1)


def visits(*outfits):
    """What 100 gold's worth costs on each visit, in each of these outfits."""
    memory, asked = Memory(), []
    for depth, outfit in enumerate(outfits, 1):
        memory = prices.on_arrival(memory, hero(outfit), depth)
        asked.append(prices.price(100, prices.opinion(memory, hero(outfit))))
    return asked


def test_clerks_raise_prices_at_style_0_and_lower_them_at_style_1():
    assert [prices.price(100, Opinion(style)) for style in (0, 0.5, 1)] == [125, 100, 75]
    assert prices.opinion(Memory(), hero()) == Opinion(0)


def test_the_same_clothes_at_the_same_clerk_reverse_the_effect():
    assert visits(*[FINE] * 7) == [75, 85, 95, 105, 115, 125, 125]


def test_a_clerk_forgets_an_outfit_that_is_left_in_the_pack():
    assert visits(FINE, FINE, OTHER, FINE, OTHER, OTHER, FINE) == [75, 85, 75, 85, 75, 85, 75]


def test_coming_back_without_having_been_deeper_is_the_same_visit():
    memory = prices.on_arrival(Memory(), hero(FINE), 4)
    assert prices.on_arrival(memory, hero(FINE), 4) == memory


def test_a_price_is_its_base_and_the_three_steps_shown():
    assert prices.steps(100, Opinion(1, 2)) == (25, -50, 20)


def test_clerks_have_an_opinion_of_every_outfit():
    views = (Opinion(1), Opinion(0.4), Opinion(1, 3), Opinion(0))
    assert [view.mood for view in views] == ["delighted", "neutral", "bored", "appalled"]


def test_selling_pays_30_percent_and_a_repair_costs_half_of_what_is_missing():
    worn = Owned(item("weapon", price=200, durability=40), 10)
    assert prices.sale_price(worn) == 15
    assert prices.sale_price(gear.brand_new(FINE)) == 30
    assert prices.repair_price(worn, Opinion(0.5)) == 75


def test_a_purchase_at_a_price_that_has_changed_is_refused_with_the_new_one():
    with pytest.raises(Refused, match="now 125 gold"):
        trade.buy(hero(gold=500), FINE, Opinion(0), 75)
    with pytest.raises(Refused, match="has 74"):
        trade.buy(hero(gold=74), FINE, Opinion(1), 75)


def test_every_clerk_sells_health_and_a_weapon_for_each_attribute_at_any_depth(catalog):
    for clerk in catalog.clerks.values():
        for depth in (1, 25, 10**6):
            shelves = trade.stock("seed", depth, clerk, catalog)
            assert shelves == trade.stock("seed", depth, clerk, replace(catalog))
            assert any(ware.heals for ware in shelves)
            assert len({DRIVEN_BY[ware.kind] for ware in shelves if ware.type == "weapon"}) == 3


@seeded(100)
@given(
    base=st.integers(1, 300),
    full=st.integers(1, 60),
    left=st.integers(1, 60),
    steps=st.lists(st.tuples(st.sampled_from("bsr"), st.floats(0, 1), st.integers(0, 6))),
)
def test_no_cycle_of_buying_selling_repairing_and_changing_clothes_gains_gold(
    base, full, left, steps
):
    ware = item("weapon", price=base, durability=full)
    who = replace(hero(gold=2000), items=(Owned(ware, min(left, full)),))

    def fortune():
        return who.gold + sum(map(prices.sale_price, who.items))

    for action, style, seen in steps:
        before, view = fortune(), Opinion(style, seen)
        with suppress(Refused):
            if action == "b" or not who.items:
                who, _ = trade.buy(who, ware, view, prices.price(base, view))
            elif action == "s":
                who = trade.sell(who, who.items[:1], prices.sale_price(who.items[0]))
            else:
                who = trade.repair(who, who.items, view, trade.repair_bill(who.items, view))
        assert fortune() <= before
        assert who.gold >= 0
