from playwright.sync_api import expect

from battles.arena import challenges
from tests.factories import format_id, make_duel, make_hero
from tests.live import until
from tests.world.delving import MIGHTY, Delver

FOCUS = """() => {
  const node = document.activeElement;
  const ringed = node.closest(".fighter")?.querySelector(".card") ?? node;
  const { top, bottom } = ringed.getBoundingClientRect();
  const seen = getComputedStyle(ringed).outlineStyle !== "none" && bottom > 0 && top < innerHeight;
  return seen && !node.disabled && (node.ariaLabel || node.textContent).replace(/\\s+/g, " ");
}"""


def focus(page):
    """The name of what has the focus, which must be in sight and have a ring."""
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    return page.wait_for_function(FOCUS).json_value()


def press(page, words):
    """Tab to a control, and press it."""
    for _ in range(150):
        page.keyboard.press("Tab")
        if words in (page.evaluate(FOCUS) or ""):
            page.keyboard.press("Enter")
            return focus(page)
    raise AssertionError(f"No Tab leads to {words}.")


def test_a_run_by_keyboard_alone_always_shows_its_focus(new_page):
    me = Delver(**MIGHTY | {"strength": 0, "experience": 500})
    me.set(gold=5000, health=50)
    me.give("Saucepan")
    page = new_page(me.player, bypass_csp=True)
    page.goto(me.counter)
    last = page.locator("#wares li", has_not_text="×").locator("[id^=buy-]").first
    sold_out = page.locator("#wares .gone")
    press(page, last.text_content())
    expect(sold_out).to_have_count(1)
    page.get_by_role("tab", name="Sell").press("Enter")
    expect(page.locator("#sell-tab[aria-selected=true]")).to_be_focused()
    press(page, "gold Saucepan")

    me.walk(me.approach(lambda room: room.kind == "treasure"))
    page.goto(f"/dungeon/{me.pk}/")
    assert "Open the door" in press(page, "Take all")
    press(page, "+1 Strength")
    expect(page.locator("#training")).to_be_hidden()
    me.walk(me.approach(lambda room: room.kind == "shrine"))
    me.set(health=50)
    page.reload()
    press(page, "Pray for healing")

    me.set(**MIGHTY)
    me.open(me.approach(lambda room: len(room.enemies) == 3))
    page.reload()
    assert "sword attack" in focus(page)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#aim-2")).to_be_focused()
    page.keyboard.press("1")
    expect(page.locator("#plate-2 .fallen")).to_be_attached()
    assert "Attack" in focus(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#aim-3")).to_be_checked()
    page.keyboard.press("Enter")
    assert "sword attack" in focus(page)
    expect(page.locator("#log [data-round]")).to_have_count(1)
    me.player.delete()


def test_a_challenge_in_mid_fight_covers_nothing_and_can_be_accepted_for_later(new_page):
    me, caller = make_hero(), make_hero()
    path = make_duel("Arena", (me, make_hero())).battle.get_absolute_url()
    challenge = challenges.issue(caller, format_id=format_id("Arena"), invited=me.player)
    page = new_page(me.player, width=360, height=640)
    page.goto(path)
    for notice in ("#invitations .toast", "#toasts .toast"):
        box = page.locator(notice).bounding_box()
        assert box["y"] + box["height"] <= page.locator(".stage").bounding_box()["y"]
        if "invitations" in notice:
            page.get_by_role("button", name="Accept").click()
    until(lambda: challenge.members.count() == 2)
    assert page.url.endswith(path)


def test_a_stranger_is_asked_for_a_name_in_place_of_a_chat_box(new_page):
    page, path = new_page(), make_duel().battle.get_absolute_url()
    page.goto(path)
    expect(page.get_by_label("Say something")).to_be_hidden()
    expect(page.get_by_role("link", name="Take a name")).to_have_attribute("href", f"/?next={path}")
