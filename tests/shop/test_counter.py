import re

import pytest

from dragons.heroes.models import Possession
from dragons.heroes.store import LoadedHero
from dragons.rules.dungeon import prices
from shop.counter import Visit
from tests.factories import named
from tests.world.delving import Delver, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def me():
    delver = Delver()
    Possession.objects.filter(hero=delver.pk, slot="clothes").delete()
    delver.give("Peacock Coat", "clothes")
    delver.set(gold=1000)
    return delver


def visit(me):
    return Visit(LoadedHero(me.row), me.run.stalls.earliest("pk").clerk_id)


def factor(me):
    return float(re.search(r'id="factor"[^>]*>×([\d.]+)', me.page(me.counter))[1])


def buy(me, name="Health Potion", how="buy"):
    item = named(me.catalog.items, name)
    return me.trade(how, thing=item.id, price=prices.price(item.price, visit(me).opinion))


def test_prices_climb_visit_by_visit_and_a_reload_is_no_visit(me):
    asked = []
    for depth in range(2, 8):
        me.descend_to(depth)
        me.trade("arrive")
        me.trade("arrive")
        asked.append(factor(me))
    assert asked == [0.75, 0.85, 0.95, 1.05, 1.15, 1.25]
    assert visit(me).clerk.says_bored in me.page(me.counter)


def test_an_outfit_counts_as_seen_when_worn_for_a_purchase_and_not_when_only_tried_on(me):
    me.trade("arrive")
    me.trade("wear", thing=me.give("Turnip Sack"))
    me.trade("wear", thing=me.give("Cloth of Gold"))
    buy(me)
    me.descend_to(2)
    tired = {me.catalog.items[outfit].name for outfit in visit(me).memory.tired}
    assert tired == {"Peacock Coat", "Cloth of Gold"}


def test_changing_clothes_moves_every_price_and_the_old_one_is_refused(me):
    potion = named(me.catalog.items, "Health Potion")
    old, new = (prices.price(potion.price, prices.Opinion(style)) for style in (1, 0))
    me.trade("wear", thing=me.give("Turnip Sack"))
    answer = me.page(me.counter)
    assert f'"price": {new}' in answer
    assert visit(me).clerk.says_appalled in answer
    refused = me.trade("buy", thing=potion.id, price=old)
    assert (refused.status_code, me.hero.gold) == (409, 1000)
    assert f"now {new} gold" in words(refused)


def test_stock_runs_out_stays_out_and_returns_when_the_clerk_turns_up_again(me):
    potion, clerk = named(me.catalog.items, "Health Potion"), visit(me).clerk
    count = visit(me).shelves()[potion]
    assert [buy(me).status_code for _ in range(count + 1)] == [200] * count + [409]
    assert len(me.owned("Health Potion")) == 2 + count
    door = me.approach(lambda room: clerk in room.clerks)
    assert visit(me).shelves()[potion] == 0
    me.walk(door)
    assert buy(me).status_code == 200


def test_a_weapon_is_bought_for_gold_repaired_and_sold_once(me):
    weapon = next(ware for ware in visit(me).shelves() if ware.type == "weapon")
    buy(me, weapon.name, "buy_and_wear")
    Possession.objects.filter(hero=me.pk, slot="main_hand").update(durability=1)
    [owned], view = me.owned(weapon.name), visit(me).opinion
    repair, sale = prices.repair_price(owned, view), weapon.price * 3 // 10
    assert [me.trade("repair", thing=owned.id, price=repair).status_code for _ in "12"] == [
        200,
        409,
    ]
    assert [me.trade("sell", thing=owned.id, price=sale).status_code for _ in "12"] == [200, 409]
    assert me.hero.gold == 1000 - prices.price(weapon.price, view) - repair + sale


def test_a_purchase_that_does_not_fit_costs_nothing(me):
    for _ in range(5):
        me.give("Portcullis Blade")
    shelves = visit(me).shelves()
    assert "no room" in words(buy(me))
    assert (me.hero.gold, visit(me).shelves()) == (1000, shelves)


def test_only_a_clerk_already_met_can_be_gone_back_to(me):
    me.descend_to(30)
    assert f"Go back to </span><b>{visit(me).clerk.name}" in me.page()
    stranger = next(clerk for clerk in me.catalog.clerks if clerk != visit(me).clerk.id)
    assert me.client.get(f"/dungeon/{me.pk}/shop/{stranger}/").status_code == 404


def test_one_click_repairs_all_that_is_worn_and_nothing_else(me):
    for name, slot in (("Sword", "main_hand"), ("Saucepan", "helmet"), ("Bow", "")):
        me.give(name, slot, durability=1)
    bill = int(re.search(r"Repair all that you wear for (\d+)", me.page(me.counter))[1])
    me.trade("repair", price=bill)
    assert [o.item.name for o in me.hero.items if o.durability < o.item.durability] == ["Bow"]
    assert me.hero.gold == 1000 - bill


def test_one_click_sells_the_junk_and_any_of_it_can_be_bought_back_for_the_same_gold(me):
    me.give("Spider-Silk Mail", "chest")
    me.give("Saucepan", "helmet", durability=2)
    for name in ("Quilted Vest", "Bow", "Scroll of Heal", "Turnip Sack", "Barrel Lid", "Saucepan"):
        me.give(name, durability=5 if name == "Quilted Vest" else None)
    before = me.hero
    assert "Worse than your Spider-Silk Mail" in me.page("/hero/")
    gold = int(re.search(r"Sell junk for (\d+)", me.page(me.counter))[1])
    assert me.trade("sell_junk", price=gold + 1).status_code == 409
    assert [me.trade("sell_junk", price=gold).status_code for _ in "12"] == [200, 409]
    sold = [owned for owned in before.items if owned not in me.hero.items]
    assert [owned.item.name for owned in sold] == ["Quilted Vest", "Bow"]
    assert "Buy back" in me.page(f"{me.counter}sell/")
    for owned in sold:
        order = {"thing": owned.item.id, "price": prices.sale_price(owned)}
        assert [me.trade("buy_back", **order).status_code for _ in "12"] == [200, 409]
    assert (me.hero.gold, me.owned("Quilted Vest")[0].durability) == (before.gold, 5)


def test_what_was_sold_is_gone_once_the_hero_has_been_deeper(me):
    [ration, _] = me.owned("Ration")
    order = {"price": prices.sale_price(ration)}
    me.trade("sell", thing=ration.id, **order)
    me.descend_to(2)
    assert "no longer has" in words(me.trade("buy_back", thing=ration.item.id, **order))


def test_a_disguise_keeps_an_outfit_fresh(me):
    me.set(offer=[named(me.catalog.relics, "Fake Moustache").id])
    me.do("take_relic", thing=me.row.offer[0])
    for depth in range(2, 5):
        me.descend_to(depth)
        me.trade("arrive")
    assert factor(me) == 0.75


def test_a_relic_sells_once_at_the_price_shown_and_no_other_takes_its_place(me):
    me.do("decline_relics")
    (relic, base), other = visit(me).relics().items()
    price = prices.price(base, visit(me).opinion)
    assert relic.name in me.page(me.counter)
    answers = [me.trade("buy_relic", thing=relic.id, price=p) for p in (price - 1, price, price)]
    assert [answer.status_code for answer in answers] == [409, 200, 409]
    assert (me.hero.relics, me.hero.gold) == ((relic,), 1000 - price)
    assert list(visit(me).relics().items()) == [other]


def test_a_mana_potion_is_junk_until_the_hero_has_something_to_cast(me):
    me.give("Mana Potion")
    assert "Sell junk" in me.page(me.counter)
    me.do("use", thing=me.give("Scroll of Heal"))
    assert "Sell junk" not in me.page(me.counter)
