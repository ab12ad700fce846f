import pytest
from playwright.sync_api import expect

from battles.arena import loadouts
from dragons.catalog import snapshot
from tests.browser.steps import join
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


@pytest.mark.slow
def test_unsaved_picks_outlast_a_sign_in_and_other_tabs_follow_the_save(new_page):
    player, password = make_hero().player, "a long winter's tale"
    page = new_page(player)
    page.goto("/account/")
    for field in page.get_by_label("New password").all():
        field.fill(password)
    page.get_by_role("button", name="Save password").click()
    expect(page.get_by_text("Password saved")).to_be_visible()
    page.goto("/arena/loadouts/?next=/arena/ladder/")
    page.get_by_role("radio").last.check()
    page.get_by_label("Loadout name").fill("Stubborn")
    page.wait_for_url("**/*name=Stubborn*")
    page.context.clear_cookies(name="dragons_session")
    page.get_by_role("button", name="Save and use").click()
    page.locator(".toast").get_by_role("link", name="Sign in").click()
    page.get_by_label("Name").fill(player.name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_label("Loadout name")).to_have_value("Stubborn")
    expect(page.get_by_role("radio").last).to_be_checked()

    editor, arena = page.context.new_page(), page.context.new_page()
    editor.goto("/arena/loadouts/")
    arena.goto("/arena/")
    page.get_by_role("button", name="Save and use").click()
    expect(page).to_have_url("/arena/ladder/")
    expect(editor.locator(".in-use")).to_contain_text("Stubborn")
    expect(arena.locator("#brought")).to_contain_text("Stubborn")


@pytest.mark.slow
def test_a_stranger_keeps_their_picks_on_taking_a_name(new_page):
    page = new_page()
    page.goto(loadouts.current(make_hero().player, snapshot.current()).path())
    page.get_by_role("radio").last.check()
    page.wait_for_url("**/*passive=*")
    page.get_by_role("link", name="Take a name").click()
    join(page)
    expect(page.get_by_role("button", name="Save and use")).to_be_visible()
    expect(page.get_by_role("radio").last).to_be_checked()
