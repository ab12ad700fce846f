import pytest
from playwright.sync_api import expect

from tests.factories import make_duel, make_hero


@pytest.mark.slow
def test_a_loadout_is_built_on_a_phone_shared_and_seen_by_the_foe(new_page):
    heroes = make_hero(), make_hero("Atreus")
    page, friend = (new_page(hero.player, width=360, height=740) for hero in heroes)
    page.goto("/arena/")
    page.get_by_role("link", name="Change loadout").click()
    page.get_by_role("link", name="Ranger").click()
    page.get_by_role("checkbox", name="thorn arrow").uncheck()
    expect(page.locator("#verdict")).to_contain_text("That is 5")
    page.get_by_role("checkbox", name="nettle dart").check()
    page.get_by_role("checkbox", name="smoke pellet").check()
    expect(page.get_by_role("checkbox", name="tumble away")).not_to_be_checked()
    page.get_by_role("radio", name="Card Sharp").check()
    expect(page.locator("#tray")).to_contain_text("Card Sharp")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("Loadout name").fill("Itchy")
    page.get_by_role("button", name="Save and use").click()
    expect(page.locator(".in-use")).to_contain_text("Itchy")

    friend.goto(page.get_by_label("Loadout link").input_value())
    expect(friend.get_by_label("Loadout name")).to_have_value("Itchy")
    expect(friend.get_by_role("checkbox", name="nettle dart")).to_be_checked()

    path = make_duel("Arena", heroes).battle.get_absolute_url()
    for each, move in ((page, "nettle dart"), (friend, "broad slash")):
        each.goto(path)
        each.get_by_role("button", name=move).click()
    expect(page.get_by_text("Your passive: Card Sharp")).to_be_visible()
    dart = friend.locator(".hand summary > span", has_text="nettle dart")
    expect(dart.locator("i")).to_have_text("3")
    for seen in (dart, friend.get_by_role("button", name="reckless charge")):
        expect(seen).to_be_in_viewport(ratio=1)
