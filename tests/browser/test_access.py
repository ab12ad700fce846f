"""Everyone can play: by keyboard, with a screen reader, on a phone, on a slow line."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.screens import TOURS
from tests.browser.test_keyboard import FOCUS
from tests.factories import make_duel, make_hero, make_raid

# Links inside a sentence are exempt, as they are in WCAG.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, input, select")]
  .filter((e) => e.checkVisibility() && getComputedStyle(e).display !== "inline")
  .map((e) => (e.type === "checkbox" && e.closest("label")) || e)
  .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 43.5)
  .map((e) => e.outerHTML.slice(0, 120))"""
# Notes what is wrong with each control as Tab comes to it, and gives how many there are.
WATCH_TABS = """() => {
  const shown = (e) => e.checkVisibility({ visibilityProperty: true }) && !e.disabled;
  const controls = "a[href], button, summary, input, select, [hx-post]:not(form, [hx-trigger])";
  window.unreached = new Set([...document.querySelectorAll(controls)].filter(shown));
  window.unseen = [];
  onkeyup = () => {
    const node = document.activeElement;
    for (const e of unreached) {
      if (e === node || (e.type === "radio" && e.name === node.name)) unreached.delete(e);
    }
    if (node !== document.body && !(FOCUS)()) unseen.push(node.outerHTML.slice(0, 120));
  };
  return unreached.size + document.querySelectorAll("[tabindex='0']").length;
}""".replace("FOCUS", FOCUS)
UNREACHED = "[...unreached].filter((e) => e.checkVisibility()).map((e) => e.outerHTML)"


def faults_on(page):
    found = Axe().run(page).response["violations"]
    yield from (f"{v['id']}: {node['html'][:120]}" for v in found for node in v["nodes"])
    if "/admin/" not in page.url:  # Whose controls are of Django's own sizes.
        yield from (f"small target: {html}" for html in page.evaluate(SMALL_TARGETS))
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        yield "wider than the screen"
    for _ in range(page.evaluate(WATCH_TABS) + 2):
        page.keyboard.press("Tab")
    yield from (f"focus is not seen on {html}" for html in page.evaluate("unseen"))
    yield from (f"no Tab leads to {html[:120]}" for html in page.evaluate(UNREACHED))


@pytest.mark.slow
@pytest.mark.parametrize("tour", TOURS)
def test_axe_finds_nothing_and_every_screen_suits_a_phone_a_finger_and_a_keyboard(new_page, tour):
    pages, faults = {}, []

    def go(player, path):
        key = player and player.pk
        page = pages[key] = pages.get(key) or new_page(player, bypass_csp=True)
        width, height = (960, 540) if path.startswith("/tv/") else (360, 740)
        page.set_viewport_size({"width": width, "height": height})
        page.goto(path)
        return page

    for name, page in tour(go):
        faults += [f"{name}: {fault}" for fault in faults_on(page)]
    assert not faults, "\n".join(faults)


def test_the_first_page_weighs_under_200_kb(new_page):
    page, finished = new_page(), []
    page.on("requestfinished", lambda request: finished.append(request))
    page.goto("/", wait_until="networkidle")
    sizes = [request.sizes() for request in finished]
    assert len(sizes) > 10
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < 200_000


def test_focus_survives_rounds_and_shortcuts_wait_their_turn(new_page):
    heroes = make_hero(), make_hero()
    path = make_duel("Arena", heroes).battle.get_absolute_url()
    one, two = (new_page(hero.player) for hero in heroes)
    for page in (one, two):
        page.goto(path)

    two.get_by_label("Say something").press_sequentially("1 2 3")
    two.keyboard.press("Enter")
    expect(one.locator("#chat")).to_contain_text("1 2 3")
    expect(one.locator("#flag-1")).to_be_empty()

    one.locator("#move-0").focus()
    one.keyboard.press("Enter")
    two.get_by_role("log").focus()
    two.keyboard.down("1")
    expect(one.locator("#turn")).to_contain_text("Round 2")
    expect(one.locator("#move-0")).to_be_focused()

    expect(two.locator("#turn")).to_contain_text("Round 2")
    two.keyboard.down("1")  # Still held, so a repeat.
    expect(two.locator("#move-0")).not_to_have_attribute("aria-disabled", "true")
    expect(one.get_by_role("log").locator("[data-round]")).to_have_count(1)


@pytest.mark.slow
def test_a_move_sent_into_a_dead_connection_is_sent_again(new_page):
    heroes = make_hero(), make_hero()
    battle = make_duel(heroes=heroes).battle
    page, connections = new_page(heroes[0].player), []

    def connect(socket):
        connections.append(socket)
        if len(connections) > 1:  # The first leads nowhere, and never says so.
            socket.connect_to_server()

    page.route_web_socket("**/ws/**", connect)
    page.goto(battle.get_absolute_url())
    page.get_by_role("button", name="sword of death").click()
    expect(page.locator("#turn")).to_contain_text("Waiting")
    assert list(battle.log.values_list("move", flat=True)) == [1]


def test_a_screen_reader_hears_intents_and_that_the_other_player_is_ready(new_page):
    heroes = make_hero(), make_hero("Atreus")
    path = make_duel("Arena", heroes).battle.get_absolute_url()
    one, two = (new_page(hero.player) for hero in heroes)
    for page in (one, two):
        page.goto(path)
    expect(one.locator("#announcer")).to_contain_text("You both pick in secret")
    two.locator("#move-0").click()
    expect(one.locator("#announcer")).to_have_text("Atreus: Ready.")

    raider = make_hero()
    path = make_raid(raider, make_hero()).battle.get_absolute_url()
    page = new_page(raider.player)
    page.goto(path)
    expect(page.locator("#announcer")).to_contain_text("Old Caldera: Will ")


def test_six_moves_fit_a_small_phone_and_the_log_stays_put_when_the_duel_ends(new_page):
    heroes = make_hero(), make_hero()
    page = new_page(heroes[0].player, width=360, height=640)
    page.goto(make_duel("Arena", heroes).battle.get_absolute_url())
    expect(page.locator("#move-5")).to_be_in_viewport(ratio=1)
    top = page.get_by_role("log").bounding_box()["y"]
    page.get_by_role("button", name="Surrender").click()
    page.get_by_role("button", name="Yes, give up").click()
    expect(page.locator("#result")).to_be_focused()
    assert abs(page.get_by_role("log").bounding_box()["y"] - top) < 2
