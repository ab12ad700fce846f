import pytest
from playwright.sync_api import expect

from battles.arena import challenges
from tests.factories import format_id, make_adventure, make_duel, make_hero
from tests.live import fresh_name, until
from tests.world.delving import MIGHTY, Delver
from tests.world.test_journeys import meet

# A card that is a radio button has the ring in its place. No bar may lie over all of it.
FOCUS = """() => {
  const node = document.activeElement;
  const card = node.closest(".fighter")?.querySelector(".card") ?? node.closest(".choice, .option");
  const ringed = card ?? node;
  const { top, bottom, left, right } = ringed.getClientRects()[0] ?? {};
  const shows = (y) => document.elementFromPoint((left + right) / 2, y)?.closest("label, :focus");
  const seen = top !== undefined && getComputedStyle(ringed).outlineStyle !== "none"
    && [top + 4, (top + bottom) / 2, bottom - 4].some((y) => shows(y)?.contains(node));
  const name = node.ariaLabel || node.labels?.[0]?.textContent || node.textContent.trim()
    || node.value || node.title;
  return seen && !node.disabled && name.replace(/\\s+/g, " ");
}"""


def focus(page):
    """The name of what has the focus, which must be in sight and have a ring."""
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    return page.wait_for_function(FOCUS).json_value()


def reach(page, words):
    """Tab to a control."""
    for _ in range(150):
        page.keyboard.press("Tab")
        if words in (page.evaluate(FOCUS) or ""):
            return
    raise AssertionError(f"No Tab leads to {words}.")


def press(page, words):
    """Press a control, and give the name of what has the focus afterwards."""
    reach(page, words)
    page.keyboard.press("Enter")
    return focus(page)


def follow(page, words):
    """Press a control that leads to another page."""
    reach(page, words)
    with page.expect_event("load"):  # A page that rewrites its own address also "navigates".
        page.keyboard.press("Enter")


def fill(page, words, text):
    reach(page, words)
    page.keyboard.type(text)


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


@pytest.mark.slow
def test_relics_camps_events_forks_spellbooks_and_looks_by_keyboard_alone(new_page):
    me = Delver(**MIGHTY)
    me.walk(me.approach(lambda room: room.kind == "camp"))
    page, relic = new_page(me.player, bypass_csp=True), me.hero.offer[0]
    page.goto("/dungeon/")
    press(page, f"Claim {relic.name}")
    assert me.hero.relics[0] == relic
    reach(page, "Upgrade sword attack")
    page.keyboard.press("ArrowRight")
    assert "You practise" in press(page, "Upgrade to")
    assert me.hero.moves[1].name.endswith(" sword of death")

    meet(me, "Lost Property")
    page.reload()
    assert "the shiny one" in press(page, "the shiny one")
    expect(page.locator("#outcome")).to_be_focused()

    me.descend_to(10)
    page.reload()
    region = me.place.route.fork(11)[1]
    press(page, region.name)
    expect(page.get_by_role("heading", name=region.name)).to_be_visible()
    until(lambda: page.keyboard.press("1") or page.locator("#scene").count(), "the fight's end")

    for scroll in [item for item in me.catalog.items.values() if item.teaches][:7]:
        me.do("use", thing=me.give(scroll.name))
    page.reload()
    while len(me.hero.wanted) > 6:
        last = me.hero.wanted[-1]
        expect(page.locator("#training")).to_contain_text(f"Leave {last.name}")
        press(page, f"Leave {last.name}")
        until(lambda last=last: last not in me.hero.wanted, "the choice")
    follow(page, "Backpack")
    assert "Carry sword attack" in press(page, "Leave sword attack")
    follow(page, "Change looks")
    before = me.row.appearance
    reach(page, page.locator("#looks :checked").first.get_attribute("aria-label"))
    page.keyboard.press("ArrowRight")
    follow(page, "Save")
    assert me.row.appearance != before
    me.player.delete()


@pytest.mark.slow
def test_a_loadout_and_a_game_night_by_keyboard_alone(new_page):
    host, guest = new_page(make_hero().player, bypass_csp=True), new_page(bypass_csp=True)
    host.goto("/arena/loadouts/")
    reach(host, "low sweep")
    host.keyboard.press("Space")
    expect(host.locator("#tray")).to_contain_text("low sweep")
    fill(host, "Loadout name", "Sweeper")
    follow(host, "Save and use")

    host.goto("/nights/new/")
    follow(host, "Create")
    guest.goto(host.url)
    fill(guest, "What's your name?", fresh_name())
    fill(guest, "Give your character a name", "Bo")
    follow(guest, "Accept")
    expect(host.get_by_text("2 are in.")).to_be_visible()
    press(host, "Start")
    for page, move in ((host, "low sweep"), (guest, "broad slash")):
        expect(page.locator("#turn")).to_contain_text("Round 1")
        press(page, move)
    expect(guest.locator("#turn")).to_contain_text("Round 2")
    press(guest, "Surrender")
    press(guest, "Yes, give up")
    expect(host.get_by_role("heading", name="Podium")).to_be_visible()
    reach(host, "Again")


@pytest.mark.slow
def test_a_party_sets_out_on_an_adventure_and_votes_by_keyboard_alone(new_page):
    voyage, heroes = make_adventure(), (make_hero("Ann"), make_hero("Bo"))
    ann, bo = pages = [new_page(hero.player, bypass_csp=True) for hero in heroes]
    try:
        ann.goto("/dungeon/")
        reach(ann, ann.locator(".adventures :checked").get_attribute("aria-label"))
        ann.keyboard.press("ArrowRight")
        expect(ann.get_by_role("heading", name=voyage.name)).to_be_visible()
        assert focus(ann) == voyage.name
        follow(ann, "Delve together")
        bo.goto(ann.url)
        follow(bo, "Accept")
        expect(ann.get_by_role("button", name="Start")).to_be_visible()
        reach(ann, "Start")
        ann.keyboard.press("Enter")  # Its answer and the socket both lead on, and either may win.
        for page in pages:
            expect(page.locator("#mates li")).to_have_count(2)
        press(ann, "Give Health Potion to Bo")
        expect(bo.get_by_role("button", name="Drink Health Potion")).to_contain_text("3 left")
        for page in pages:
            press(page, "Open the door")
        for page in pages:
            expect(page.locator("#turn")).to_contain_text("Round 1")
            press(page, "sword attack")
        expect(ann.locator("#log [data-round]")).to_have_count(1)
    finally:
        for hero in heroes:
            hero.player.delete()
        voyage.delete()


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
