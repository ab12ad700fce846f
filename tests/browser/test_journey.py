from playwright.sync_api import expect

from tests.browser.test_dungeon import assert_usable, button
from tests.world.delving import MIGHTY, Delver
from tests.world.test_journeys import meet

TWO_SCREENS = 2 * 740


def test_an_event_a_camp_and_a_counter_on_a_phone(new_page):
    me = Delver(**MIGHTY)
    me.walk(me.approach(lambda room: room.kind == "camp"))
    page, other_tab = new_page(me.player, width=360, height=740), new_page(me.player)
    page.goto("/dungeon/")
    page.get_by_role("radio", name="Upgrade sword of death").check()
    assert_usable(page)
    button(page, "Upgrade to").first.press("Enter")
    expect(page.get_by_text("You practise until the fire is out")).to_be_focused()

    meet(me, "Lost Property")
    for each in (page, other_tab):
        each.goto("/dungeon/")
    assert_usable(page)
    depth = me.run.depth
    button(page, 'Claim "the shiny one"').dblclick()
    for each in (page, other_tab):
        expect(each.get_by_text("You now have Guilty Conscience")).to_be_visible()
    expect(page.locator("#outcome")).to_be_focused()
    assert (me.run.depth, len(me.hero.relics)) == (depth, 2)

    me.descend_to(28)
    me.walk(me.approach(lambda room: room.clerks))
    me.give("Bow")
    for item in me.catalog.items.values():
        if item.type in ("clothes", "scroll"):
            me.give(item.name)
    page.reload()
    button(page, "Shop").click()
    expect(button(page, "Sell junk")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") <= TWO_SCREENS
    button(page, "Sell junk").click()
    page.get_by_role("tab", name="Sell").click()
    assert_usable(page)
    assert page.evaluate("document.documentElement.scrollHeight") <= TWO_SCREENS
    page.locator("#more-belongings > summary").click()
    button(page, "Buy back").first.click()
    expect(
        page.get_by_role("listitem").filter(has_text="Bow").get_by_role("button", name="Sell for")
    ).to_be_visible()
    me.player.delete()
