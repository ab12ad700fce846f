import re
from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from battles.arena import challenges
from tests.browser.steps import play_round
from tests.factories import format_id, make_hero


@pytest.mark.slow
def test_two_meet_by_quick_match_and_a_third_watches_chats_and_sees_the_replay(new_page):
    players = [make_hero(name).player for name in ("Kratos", "Atreus", "Mimir")]
    one, two, watcher = pages = [new_page(player) for player in players]
    for page in pages:
        page.goto("/arena/")
    for name in ("Arena", "Classic", "Epic"):
        expect(one.get_by_role("radio", name=name)).to_be_checked(checked=name == "Arena")
    for page in (one, two):
        page.get_by_role("button", name="Quick match").click()
    row = watcher.get_by_role("listitem").filter(has_text=players[0].name)
    row.get_by_role("link", name="Watch").click()

    watcher.get_by_label("Say something").fill("Mind the feint")
    watcher.get_by_role("button", name="Send").click()
    expect(one.locator("#chat")).to_contain_text("Mind the feint")
    for _ in range(3):
        play_round(*pages)
    two.get_by_role("button", name="Surrender").click()
    two.get_by_role("button", name="Yes, give up").click()
    expect(one.locator("#ending")).to_contain_text("had fought no rated duel before")
    rating = re.search(r"Rating (\d+)", one.locator("#ending").inner_text())[1]
    two.goto("/arena/ladder/")
    expect(two.get_by_role("row").filter(has_text=players[0].name)).to_contain_text(rating)

    expect(watcher.get_by_role("log")).to_contain_text("WINS!")
    live = watcher.get_by_role("log").inner_text()
    watcher.get_by_role("link", name="Replay").click()
    shown, plate = watcher.locator("#log [data-round]:visible"), watcher.locator("#plate-0")
    expect(watcher.get_by_text("Round 0 of 3")).to_be_visible()
    unhurt = plate.inner_text()
    watcher.get_by_role("button", name="Next round").click()
    expect(shown).to_have_count(1)
    assert plate.inner_text() != unhurt
    watcher.keyboard.press("ArrowLeft")
    assert plate.inner_text() == unhurt
    watcher.get_by_role("button", name="Play", exact=True).click()
    watcher.get_by_role("button", name="Pause").click()
    watcher.get_by_role("button", name="Play", exact=True).click()
    expect(shown).to_have_count(3)
    assert watcher.get_by_role("log").inner_text() == live

    watcher.get_by_role("link", name="Review").click()
    expect(watcher.get_by_role("img", name="Chance to win by round")).to_be_visible()


@pytest.mark.slow
def test_a_challenge_by_name_reaches_every_tab_and_is_declined_expires_or_is_accepted(new_page):
    caller, foe = make_hero(), make_hero("Atreus").player
    host, phone = new_page(caller.player), new_page(foe, width=360)
    tabs = phone, phone.context.new_page()
    for tab, path in zip(tabs, ("/arena/", "/hero/"), strict=True):
        with tab.expect_websocket():
            tab.goto(path)
    host.goto("/arena/")
    host.get_by_role("button", name=f"Challenge {foe.name}", exact=True).click()
    for tab in tabs:
        expect(tab.locator("#invitations")).to_contain_text(caller.player.name)
    assert Axe().run(phone).violations_count == 0
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    phone.get_by_role("button", name="Decline").click()
    expect(host.locator("#obstacle")).to_contain_text(f"That challenge was declined by {foe.name}.")
    expect(tabs[1].get_by_role("button", name="Decline")).to_be_hidden()

    brief = timedelta(seconds=2)
    challenges.issue(make_hero(), format_id=format_id("Epic"), invited=foe, lifetime=brief)
    assert "Epic duel" in phone.goto("/arena/ladder/").text()
    expect(phone.get_by_role("button", name="Accept")).to_be_hidden()

    host.goto("/")
    phone.goto("/arena/")
    phone.get_by_role("radio", name="Epic").check()
    phone.get_by_label("Call someone out").fill(caller.player.name)
    phone.keyboard.press("Enter")
    host.get_by_role("button", name="Accept").click()
    for page in (host, phone):
        expect(page.get_by_role("heading", name="Epic duel")).to_be_visible()
        expect(page.get_by_role("log")).to_contain_text("uses Atreus")
