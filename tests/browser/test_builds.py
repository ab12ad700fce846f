from playwright.sync_api import expect

from tests.browser.steps import play_round
from tests.browser.test_dungeon import assert_usable
from tests.factories import named
from tests.world.delving import MIGHTY, Delver


def test_a_claimed_relic_is_seen_to_fire_at_the_dragon_master_who_picks_in_secret(new_page):
    me = Delver(**MIGHTY | {"strength": 0})
    me.set(offer=[named(me.catalog.relics, "Rusty Nail").id])
    door = me.approach(lambda room: room.kind == "master")
    page = new_page(me.player, width=360, height=740)
    page.goto(f"/dungeon/{me.pk}/")
    page.get_by_role("button", name="Claim Rusty Nail").click()
    expect(page.locator(".held [data-relic]").first).to_be_visible()
    page.locator(f".door[id$='-{door}']").click()
    expect(page.locator(".boss .says")).to_contain_text("Roll for it.")
    expect(page.locator(".intent")).to_have_count(0)
    potion, flight = (page.locator(f".move.{each}").bounding_box() for each in ("potion", "flee"))
    assert potion["y"] == flight["y"]
    assert_usable(page)
    play_round(page)
    expect(page.locator("#fighter-0 .pop.effect")).to_have_text("Rusty Nail")
    expect(
        page.locator("#log [data-event^='uses 1'], #log [data-event^='windup 1']")
    ).to_have_count(1)
    expect(page.locator(".says")).to_be_hidden()
