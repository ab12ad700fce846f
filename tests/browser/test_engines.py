"""The same evening of play in Firefox and in WebKit, and a fight in an older browser."""

import json
import time
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from battles.arena import challenges
from dragons.heroes.models import Player
from tests.browser import engines
from tests.browser.steps import OPEN_MOVE, play_round
from tests.factories import format_id, make_hero, visit_as
from tests.live import fresh_name, until
from tests.world.delving import MIGHTY, Delver

RETRY_SECONDS = 5
AIM = """(node) => {
  node?.scrollIntoView({block: "center"});
  const box = node?.getBoundingClientRect();
  const point = box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return point && node.contains(document.elementFromPoint(...point)) && point;
}"""
NOTE_FAULTS = """["error", "unhandledrejection", "securitypolicyviolation"].forEach((name) =>
  addEventListener(name, (event) => localStorage.setItem("fault", `${name} ${event.message}`)))"""
JOINTS_TURN_AS_DRAWN = """all("[data-joint][transform-origin]").map((joint) =>
  getComputedStyle(joint).transformOrigin.replaceAll("px", "")
  === joint.getAttribute("transform-origin"))"""


class Tab:
    def __init__(self, engine):
        self.engine, self.evaluate = engine, engine.evaluate

    def ask(self, function, selector):
        """A function of the element, or nothing while one page gives way to another."""
        with suppress(*engines.BETWEEN_PAGES):
            return self.evaluate(f"({function})(document.querySelector({json.dumps(selector)}))")

    def shows(self, selector):
        return self.ask("(node) => document.readyState === 'complete' && !!node", selector)

    def wait_for(self, selector):
        until(lambda: self.shows(selector), selector)

    def press(self, selector, result):
        """Click until a selector shows, or a check passes: the page may move under the mouse."""
        clicked = -RETRY_SECONDS

        def has_worked():
            nonlocal clicked
            if result() if callable(result) else self.shows(result):
                return True
            if time.monotonic() > clicked + RETRY_SECONDS and (point := self.ask(AIM, selector)):
                self.engine.click_at(*point)
                clicked = time.monotonic()
            return False

        until(has_worked, result)

    def strike(self):
        """Pick a move, and see the round or what follows the fight."""
        number = self.ask("(node) => node?.value ?? 0", "#turn input")
        self.press(OPEN_MOVE, f"#log [data-round='{number}'], #scene")


def duel(tab, server):
    """A newcomer follows a link, and fights to the end through a restart of the server."""
    host, name = make_hero(), fresh_name()
    link = challenges.issue(host, format_id=format_id("Classic")).get_absolute_url()
    tab.engine.goto(server.url + link)
    for field, text in (("name", name), ("hero_name", "Atreus")):
        tab.ask(f"(node) => node.value = '{text}'", f".join [name={field}]")
    tab.press(".join button", "#fighter-0 [data-joint]")
    tab.evaluate(NOTE_FAULTS)
    assert set(tab.evaluate(JOINTS_TURN_AS_DRAWN)) == {True}
    tab.press("#sound", "#sound[aria-pressed=true]")

    server.kill()
    tab.wait_for("#offline:not(:empty)")
    tab.press(OPEN_MOVE, ".move.picked")
    server.start()
    tab.wait_for("#turn[data-state=wait]")
    tab.wait_for("#offline:empty")

    foe = visit_as(server, host.player).socket(tab.evaluate("location.pathname"))
    while foe.state != "over":
        number = foe.round
        foe.pick()
        tab.press(OPEN_MOVE, f"#log [data-round='{number}']")
        foe.until(lambda number=number: foe.round > number or foe.state == "over")
    foe.close()
    tab.wait_for("#ending[data-result]")
    assert tab.evaluate("all('#log [data-round]').length") == number
    return Player.objects.get(name=name)


def delve(tab, server, me):
    """Buy a potion at the entrance, and go three rooms down, all on one page."""
    me.set(gold=500, **MIGHTY | {"strength": 1000})
    potions = len(me.owned("Health Potion"))
    tab.engine.goto(f"{server.url}/dungeon/{me.pk}/")
    tab.evaluate(NOTE_FAULTS)
    tab.evaluate("window.samePage = true")
    tab.press(".keeper", "#wares")
    potion = me.owned("Health Potion")[0].item.id
    tab.press(f"#buy-{potion}", lambda: "500" not in tab.evaluate("$('#till .gold').textContent"))
    assert len(me.owned("Health Potion")) > potions
    tab.press("#leave", "#scene")
    for depth in (1, 2, 3):
        door = ".door.fight" if tab.shows(".door.fight") else ".door"
        tab.press(f"{door}[id^=door-{depth}-]", f"#turn, [id^=door-{depth + 1}-]")
        while tab.shows("#turn[data-state=choose]"):
            tab.strike()
        tab.wait_for(f"[id^=door-{depth + 1}-]")
    assert me.run.depth == 4
    assert tab.evaluate("window.samePage")


@pytest.mark.slow
@pytest.mark.parametrize("start", [engines.firefox, engines.webkit])
def test_a_duel_a_reconnection_a_shop_and_some_rooms(server, tmp_path, start):
    with start(tmp_path) as engine:
        tab = Tab(engine)
        player = duel(tab, server)
        delve(tab, server, Delver(player.hero))
        assert tab.evaluate("localStorage.getItem('fault')") is None
    player.delete()


@pytest.mark.slow
def test_a_browser_with_no_has_selector_can_aim_and_fight(new_page):
    """Chromium plays Firefox 120, by being given a selector that it does not know either."""

    def misspell(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace(":has(", ":unknown("))

    me = Delver(**MIGHTY)
    me.open(me.approach(lambda room: room.kind == "fight" and len(room.enemies) > 1))
    page = new_page(me.player)
    page.route("**/{css,js}/*", misspell)
    page.goto(f"/dungeon/{me.pk}/")
    expect(page.locator("[name=foe]:checked")).to_have_css("opacity", "1")
    expect(page.locator("[data-aim]").first).to_be_visible()
    play_round(page)
    me.player.delete()
