import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from battles import finisher
from battles.modes import spars
from dragons.heroes.models import Hero
from dragons.rules.content import is_armor
from dragons.rules.dungeon.loot import loot_in
from tests.factories import make_hero
from tests.live import until
from tests.world.delving import MIGHTY, Delver
from world.models import Daily


def button(page, name):
    return page.get_by_role("button", name=name)


def fight_through(page, door):
    """Use the first move until the fight has led on, by itself, to a room or a grave."""
    page.locator(f".door[id$='-{door}']").click()
    page.get_by_role("log").wait_for()

    def moved_on():
        page.keyboard.press("1")
        return page.locator(".scene").count()

    until(moved_on, "the end of the fight")


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


def test_a_run_from_the_first_door_to_the_grave_and_on_to_a_new_hero(new_page):
    row = make_hero(experience=1400, strength=1)
    page = new_page(row.player, width=360, height=740)
    page.goto("/")
    page.get_by_role("link", name="Dungeon", exact=True).click()
    button(page, "Start").click()
    expect(page.get_by_text("Depth 1")).to_be_visible()

    me = Delver(row)
    door = me.approach(
        lambda room: (
            room.kind == "fight"
            and any(is_armor(thing.item) for thing in loot_in("seed", room, me.catalog).things)
        )
    )
    me.give("Last Word", "main_hand")
    me.set(gold=500)
    page.reload()
    page.evaluate("window.samePage = true")
    fight_through(page, door)
    expect(page.locator("#announcer")).to_contain_text("Kratos killed")
    expect(page.locator("#scene")).to_contain_text("Kratos reached level 3!")
    expect(page.get_by_role("heading", name="On the floor")).to_be_visible()
    assert_usable(page)

    armor = next(t.item for t in me.place.floor() if is_armor(t.item)).name
    button(page, f"Pick up {armor}").click()
    expect(button(page, f"Pick up {armor}")).to_have_count(0)
    button(page, "+1 Strength").click()
    expect(button(page, "+1 Strength")).to_have_count(0)
    button(page, "Choose").first.click()
    expect(page.locator("#training")).to_be_hidden()
    assert page.evaluate("window.samePage")
    page.get_by_role("link", name="Hero", exact=True).click()
    button(page, f"Equip {armor}").click()
    expect(button(page, f"Take off {armor}")).to_be_visible()
    assert_usable(page)

    me.give("Peacock Coat")
    page.get_by_role("link", name="Dungeon", exact=True).click()
    page.evaluate("window.samePage = true")
    button(page, "Go back to").click()
    potion = "#wares .item:has-text('Health Potion') .price .gold"
    price = page.locator(potion)
    expect(price).to_have_text("29 gold")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    page.locator("#wares .item .about").first.click()
    button(page, "Wear Peacock Coat").click()
    expect(price).to_have_text("20 gold")
    expect(other_tab.locator(potion)).to_have_text("20 gold")
    gold = me.hero.gold
    assert gold > 500
    button(page, "Buy Health Potion").click()
    expect(page.locator("#till .gold")).to_have_text(f"{gold - 20} gold")
    assert page.evaluate("window.samePage")
    assert_usable(page)

    me.descend_to(29)
    me.set(health=1)
    page.go_back()
    expect(page.get_by_text("Depth 29")).to_be_visible()
    page.go_forward()
    page.get_by_role("link", name="Leave").click()
    fight_through(page, 0)
    expect(page.get_by_role("heading", name="Here lies Kratos")).to_be_visible()
    assert page.evaluate("window.samePage")
    assert_usable(page)
    button(page, "New hero").click()
    button(page, "Start").click()
    expect(page.get_by_text("Depth 1")).to_be_visible()
    assert Hero.objects.filter(player=row.player, died=None).get().name == "Kratos 2"
    row.player.delete()


def test_a_hurt_hero_is_warned_and_focus_outlives_a_button_that_is_spent(new_page):
    me = Delver()
    me.set(health=1)
    page = new_page(me.player)
    page.goto("/dungeon/")
    expect(page.get_by_text("Badly hurt")).to_be_visible()
    page.locator("#rest").press("Enter")
    expect(page.get_by_text("Badly hurt")).to_be_hidden()
    page.locator("#rest").press("Enter")
    expect(page.locator("#rest")).to_be_disabled()
    expect(page.locator("#finds :focus-visible")).to_have_count(1)
    me.player.delete()


def test_two_players_see_the_same_doors_in_the_daily_dungeon(new_page):
    players, seen = [make_hero().player, make_hero(hero_class="Ranger").player], []
    for player in players:
        page = new_page(player)
        page.goto("/daily/")
        button(page, "Start").click()
        expect(page.get_by_text("Depth 1")).to_be_visible()
        expect(page.get_by_role("link", name="Daily", exact=True)).to_have_attribute(
            "aria-current", "page"
        )
        seen.append(page.locator("#scene").text_content())
    assert seen[0] == seen[1]
    assert "Open the door" in seen[0]
    for player in players:
        player.delete()
    Daily.objects.all().delete()


@pytest.mark.slow
def test_a_fights_end_waits_for_whoever_reads_the_log_and_outlives_a_restart(new_page, server):
    me = Delver(**MIGHTY | {"strength": 1000})
    door = me.approach(lambda room: room.kind == "fight" and len(room.enemies) == 1)
    page = new_page(me.player)
    page.goto("/dungeon/")
    page.locator(f".door[id$='-{door}']").click()
    page.get_by_role("log").focus()
    server.kill()
    page.keyboard.press("1")
    server.start()
    expect(page.locator("#result")).to_have_text("Victory")
    page.wait_for_timeout(1500)
    page.get_by_role("link", name="Continue").click()
    expect(page.get_by_role("heading", name=f"Depth {me.run.depth}", exact=True)).to_be_focused()
    me.player.delete()


@pytest.mark.slow
def test_a_tab_that_does_not_show_a_fight_has_its_banner_for_as_long_as_it_lasts(new_page):
    me = Delver()
    page = new_page(me.player)
    arena, room = page.context.new_page(), page.context.new_page()
    arena.goto("/arena/")
    room.goto("/dungeon/")
    page.goto("/dungeon/")
    page.locator(".door.fight").first.click()
    expect(arena.get_by_role("link", name="Back to the fight")).to_be_visible()

    def is_up_to_date(tab):
        with tab.expect_response(lambda response: "/banners/" in response.url) as asked:
            tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        return asked.value.status == 204

    room.get_by_role("log").wait_for()
    # A tab that asked before it had drawn the fight is put right at its next asking.
    until(lambda: is_up_to_date(arena) and is_up_to_date(room))
    expect(room.locator(".banner")).to_have_count(0)
    finisher.abandon(me.row.battle_code)
    expect(arena.locator(".banner")).to_have_count(0)
    page.goto(spars.start_spar(me.pk).battle.get_absolute_url())
    expect(room.get_by_role("link", name="Back to the fight")).to_be_visible()
    me.player.delete()


def test_back_in_a_fight_does_not_lead_to_the_counter(new_page):
    me = Delver()
    page = new_page(me.player)
    page.goto(me.counter)
    page.get_by_role("link", name="Leave").click()
    page.locator(".door.fight").first.click()
    page.get_by_role("log").wait_for()
    page.go_back()
    expect(page).to_have_url(f"/dungeon/{me.pk}/")
    me.player.delete()
