import pytest
from playwright.sync_api import expect

from tests.browser.steps import OPEN_MOVE, challenge_link, join, play_out, play_round
from tests.factories import make_duel, make_hero


def test_a_newcomer_types_a_name_and_fights_a_dragon_with_the_number_keys(new_page):
    page = new_page(width=360, height=700)
    page.goto("/")
    name = join(page)
    log = page.get_by_role("log")
    expect(log).to_contain_text(f"{name} challenges Dragon Master to a battle.")
    expect(page.get_by_role("button", name="sword attack")).to_contain_text("40 damage · 100% hit")
    assert "Your move" in page.title()
    page.evaluate("window.samePage = true")
    page.keyboard.press("1")
    expect(log).to_contain_text("Kratos uses sword attack!")
    play_out(page)
    expect(log).to_contain_text("WINS! Their experience reached")
    assert page.evaluate("window.samePage")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_two_browsers_duel_to_the_end_and_again(new_page):
    host, friend = new_page(make_hero().player), new_page()
    friend.goto(challenge_link(host, duel_format="Epic"))
    join(friend, "Accept", "Atreus", "Magician")
    expect(host.get_by_role("log")).to_contain_text("uses Atreus")

    hand = friend.locator("#hand-0").inner_html()
    host.get_by_role("button", name="sword of death").click()
    expect(friend.locator("#flag-0")).to_have_text("Ready")
    assert friend.locator("#hand-0").inner_html() == hand
    assert friend.content().count("sword of death") == hand.count("sword of death") > 0
    play_out(host, friend)
    assert host.get_by_role("log").inner_text() == friend.get_by_role("log").inner_text()
    assert {p.locator("#result").inner_text() for p in (host, friend)} == {"Victory", "Defeat"}

    first = host.url
    host.get_by_role("button", name="Rematch").click()
    friend.get_by_role("button", name="They want one").click()
    expect(host.locator(OPEN_MOVE).first).to_be_visible()
    expect(friend.locator(OPEN_MOVE).first).to_be_visible()
    assert first != host.url == friend.url
    friend.get_by_role("button", name="Surrender").click()
    friend.get_by_role("button", name="Yes, give up").click()
    expect(host.get_by_role("log")).to_contain_text("Atreus surrenders.")
    expect(host.locator("#ending")).to_contain_text("pays no experience")


def test_a_duel_goes_on_after_the_server_is_killed_mid_round(new_page, server):
    heroes = make_hero(), make_hero("Atreus")
    path = make_duel("Epic", heroes).battle.get_absolute_url()
    one, two = pages = [new_page(hero.player) for hero in heroes]
    for page in pages:
        page.goto(path)
    play_round(one, two)
    one.locator(OPEN_MOVE).first.click()
    expect(two.locator("#flag-0")).to_have_text("Ready")

    server.kill()
    expect(two.get_by_text("Reconnecting")).to_be_visible()
    two.locator(OPEN_MOVE).first.click()
    server.start()

    for page in pages:
        expect(page.locator("#log [data-round]")).to_have_count(2)
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
    play_out(one, two)
    live = one.get_by_role("log").inner_text()
    two.reload()
    assert two.get_by_role("log").inner_text() == live


@pytest.mark.slow
def test_a_best_of_three_leads_everyone_on_and_keeps_their_chat(new_page):
    host, friend, watcher = (new_page(make_hero().player) for _ in range(3))
    host.goto("/arena/")
    host.get_by_label("Best of three").check()
    host.get_by_role("button", name="Challenge a friend").click()
    friend.goto(host.get_by_label("Challenge link", exact=True).input_value())
    friend.evaluate("""localStorage.setItem("muted", '["all"]')""")  # As 0.1.0 kept it.
    friend.get_by_role("button", name="Accept").click()
    expect(friend.locator("#chat")).to_have_text("The chat is muted.")
    friend.get_by_role("button", name="Mute", exact=True).click()
    watcher.goto(friend.url)
    for number, score in ((1, "leads 1–0"), (2, "wins the series 2–0")):
        watcher.get_by_label("Say something").fill(f"Game {number}!")
        for page in (host, friend, watcher):
            expect(page.locator("#series")).to_contain_text(f"Game {number} of 3")
        watcher.keyboard.press("Enter")
        expect(friend.locator("#chat p")).to_have_count(number)
        friend.get_by_role("button", name="Surrender").click()
        friend.get_by_role("button", name="Yes, give up").click()
        expect(watcher.locator("#ending")).to_contain_text(score)
    expect(watcher.locator("#chat p bdi:last-child:not(button *)")).to_have_text(
        ["Game 2!", "Game 1!"]
    )
    expect(host.get_by_role("button", name="Rematch")).to_be_visible()
