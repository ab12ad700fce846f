"""The screens of parties, nights and looks, for a player who is quicker than their line."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from battles.arena import delve_invitations
from battles.models import Night
from battles.nights import actions
from tests.browser.steps import OPEN_MOVE, before_the_scripts, join
from tests.factories import format_id, make_duel, make_hero
from tests.live import PATIENCE, until
from tests.world.delving import Delver

pytestmark = pytest.mark.slow


@contextmanager
def before_the_socket(page, path):
    """No socket gets through until the block ends."""
    page.add_init_script("""
      const Real = WebSocket;
      window.WebSocket = Object.assign(function (url) {
        const stuck = { OPEN: Real.OPEN, close() { this.onclose?.({ code: 1006 }); } };
        return window.lineIsUp ? new Real(url) : Object.assign(new EventTarget(), stuck);
      }, { OPEN: Real.OPEN })""")
    page.goto(path)
    yield
    page.evaluate("window.lineIsUp = true")


def button(page, name):
    return page.get_by_role("button", name=name).first


def make_night(*heroes):
    terms = {"format_id": format_id("Classic"), "clock": 60, "games": 1, "minutes": 10}
    night = actions.create(heroes[0].player, terms | {"kind": "timed"})
    for hero in heroes[1:]:
        actions.join(night.code, hero.player)
    return night


def test_each_of_several_early_presses_counts(new_page, slow_line):
    me = Delver()
    me.set(gold=500)
    page, before = new_page(me.player, base_url=slow_line(0.2).url), len(me.hero.items)
    with before_the_scripts(page, me.counter):
        button(page, "Buy Health Potion").click()
        button(page, "Buy Ration").click()
    until(lambda: page.title() and len(me.hero.items) == before + 2, "both purchases")
    me.player.delete()


def test_a_class_chosen_early_is_the_one_that_joins_the_party(new_page, slow_line):
    player = make_hero().player
    page = new_page(player, base_url=slow_line(0.2).url)
    with before_the_scripts(page, delve_invitations.issue(player, 0, 0).get_absolute_url()):
        page.get_by_role("radio", name="Ranger").check()
    expect(page.locator(".seats")).to_contain_text("Ranger")


def test_a_button_that_only_a_script_serves_waits_for_it(new_page):
    heroes = make_hero(), make_hero()
    page = new_page(heroes[0].player)
    with before_the_scripts(page, make_duel(heroes=heroes).battle.get_absolute_url()):
        button(page, "Sound").click()
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "true")


def test_what_is_asked_at_a_night_before_the_socket_opens_is_done_once(new_page):
    heroes = [make_hero() for _ in range(4)]
    night = make_night(*heroes)
    for hero in heroes:
        new_page(hero.player).goto(night.get_absolute_url())
    actions.start(night.code, heroes[0].player)
    until(lambda: night.bouts.exclude(battle="").count() == 2, "both battles")
    page, last = new_page(make_hero().player), night.bouts.latest("number")
    with before_the_socket(page, night.get_absolute_url()):
        page.locator(f"#watch-{last.number}").click()
        page.get_by_label("Say something").fill("Hello")
        for _ in range(2):
            button(page, "Send").click()
    expect(page.locator("#code")).to_have_value(last.battle)
    page.get_by_label("Say something").fill("Goodbye")
    button(page, "Send").click()
    expect(page.locator("#chat p > bdi")).to_have_text(["Goodbye", "Hello"])
    actions.end(night.code, heroes[0].player)


def test_a_page_that_was_stopped_from_leaving_still_reconnects(new_page, server):
    heroes = make_hero(), make_hero()
    page = new_page(heroes[0].player)
    page.goto(make_duel(heroes=heroes).battle.get_absolute_url())
    expect(page.locator("#chat")).not_to_be_empty()
    page.evaluate("dispatchEvent(new Event('beforeunload'))")
    server.kill()
    server.start()
    page.locator(OPEN_MOVE).first.click()
    expect(page.locator("#turn")).to_contain_text("Waiting", timeout=PATIENCE * 1000)


def test_a_form_left_open_in_a_second_tab_undoes_nothing(new_page):
    hero = make_hero(appearance="0")
    night, page = make_night(hero), new_page(hero.player)

    def save_in_two_tabs(path, *choices):
        tabs = [page.context.new_page() for _ in choices]
        for tab in tabs:
            tab.goto(path)
        for tab, choice in zip(tabs, choices, strict=True):
            tab.locator(choice).check()
            with tab.expect_navigation():
                button(tab, "Save").click()

    features = (f"#looks fieldset:nth-of-type({n}) [value='{n}']" for n in (1, 2))
    save_in_two_tabs(f"/hero/{hero.pk}/looks/", *features)
    hero.refresh_from_db()
    assert hero.appearance.startswith("12")
    terms = "[name=clock][value='15']", "[name=minutes][value='5']"
    save_in_two_tabs(f"{night.get_absolute_url()}terms/", *terms)
    assert Night.objects.values_list("clock", "minutes").get(pk=night.pk) == (15, 5)


def test_a_form_that_joining_in_another_tab_has_outdated_leads_back_to_its_page(new_page):
    path, page = make_night(make_hero()).get_absolute_url(), new_page()
    page.goto(path)
    (other := page.context.new_page()).goto("/")
    join(other)
    other.get_by_role("log").wait_for()
    join(page, "Accept")
    page.get_by_role("link", name="Reload").click()
    button(page, "Accept").click()
    expect(page.get_by_text("You are in.")).to_be_visible()
