"""Double clicks, and a player who is quicker than their line."""

import re

import pytest
from playwright.sync_api import expect

from battles.arena import challenges
from battles.models import Battle, Challenge
from battles.modes import spars
from dragons import RELEASE
from dragons.heroes.models import Hero, Player
from tests.browser.steps import OPEN_MOVE, click_twice
from tests.factories import format_id, make_duel, make_hero
from tests.live import fresh_name, until
from tests.world.delving import Delver


def settle(page):
    expect(page.locator(".htmx-request, .shield")).to_have_count(0)


@pytest.mark.parametrize(
    ("button", "round_trip", "gap"), [("Fight", 0.15, 130), ("Accept", 0.5, 400)]
)
def test_a_newcomer_who_clicks_twice_on_a_slow_line_is_in_the_fight(
    new_page, slow_line, button, round_trip, gap
):
    line, name = slow_line(0), fresh_name()
    page = new_page(base_url=line.url)
    invitation = challenges.issue(make_hero(), format_id=format_id("Classic"))
    page.goto("/" if button == "Fight" else invitation.get_absolute_url())
    page.get_by_label("What's your name?").fill(name)
    page.get_by_label("Give your character a name").fill("Kratos")
    line.round_trip = round_trip
    click_twice(page, button, gap)
    expect(page.locator(OPEN_MOVE).first).to_be_visible()
    assert Player.objects.get(name=name).heroes.get().battle_code in page.url


@pytest.mark.parametrize("round_trip", [0, 0.15])
@pytest.mark.slow
def test_every_kind_of_button_in_the_dungeon_acts_once(new_page, slow_line, round_trip):
    me, line = Delver(experience=10_000), slow_line(0)
    me.set(gold=500, health=1)
    for name in ("Saucepan", "Saucepan", "Sword", "Sword", "Health Potion"):
        me.give(name)
    page = new_page(me.player, base_url=line.url)

    def change(name, count):
        before, line.round_trip = count(), round_trip
        click_twice(page, name)
        until(lambda: count() != before)
        settle(page)
        line.round_trip = 0
        return count() - before

    def items():
        return len(me.hero.items)

    page.goto(f"/dungeon/{me.pk}/")
    assert change("+1 Strength", lambda: me.row.strength) == 1
    assert change("Choose", lambda: len(me.hero.perks)) == 1
    assert change("Drink", items) == -1
    me.set(health=1)
    assert change("Close the doors", items) == -1
    page.goto(f"/hero/{me.pk}/")
    assert change("Drop Saucepan", items) == -1
    page.goto(me.counter)
    assert change("Buy Health Potion", items) == 1
    page.get_by_role("tab", name="Sell").click()
    assert change(re.compile("^Sell for .* Sword"), items) == -1
    door = me.approach(lambda room: room.kind == "treasure")
    page.goto(f"/dungeon/{me.pk}/")
    assert (
        change(page.locator(".door").nth(door).locator("b").inner_text(), lambda: me.run.depth) == 1
    )
    me.player.delete()


def test_two_deliberate_clicks_buy_two(new_page):
    me = Delver()
    me.set(gold=500)
    page, before = new_page(me.player), len(me.hero.items)
    page.goto(me.counter)
    click_twice(page, "Buy Health Potion", gap=450)
    until(lambda: len(me.hero.items) == before + 2, "the second potion")
    me.player.delete()


def test_a_double_click_skips_no_result_plays_no_move_and_makes_one_challenge(new_page):
    hero = make_hero(strength=60)  # Who fells a first dragon with one blow.
    match = spars.start_spar(hero.pk)
    page = new_page(hero.player)
    with page.expect_websocket():
        page.goto(match.battle.get_absolute_url())
    click_twice(page, "sword attack")
    settle(page)
    expect(page.locator("#result")).to_be_focused()
    click_twice(page, "Rematch")
    settle(page)
    expect(page.locator("#turn")).to_contain_text("Round 1")
    assert not Battle.objects.get(code=Hero.objects.get(pk=hero.pk).battle_code).log.exists()
    page.get_by_role("button", name="Surrender").click()
    click_twice(page, "Yes, give up")
    page.get_by_role("link", name="Duel a friend").click()
    click_twice(page, "Challenge a friend", gap=10)
    expect(page.get_by_label("Challenge link", exact=True)).to_be_visible()
    assert Challenge.objects.filter(host=hero.player).count() == 1


@pytest.mark.slow
def test_a_move_pressed_before_the_scripts_arrive_counts_and_the_clock_is_true(new_page, slow_line):
    heroes = make_hero(), make_hero()
    match, held = make_duel(heroes=heroes), []
    page = new_page(heroes[0].player, base_url=slow_line(0.2).url)
    page.route("**/htmx-2.min.js", lambda route: held.append(route))
    page.goto(match.battle.get_absolute_url(), wait_until="commit")
    page.get_by_role("button", name="sword of death").click()
    page.wait_for_timeout(2500)
    held[0].continue_()
    expect(page.locator("#turn")).to_contain_text("Waiting")
    assert "?" not in page.url
    assert list(match.battle.log.values_list("move", flat=True)) == [1]
    shown, now = page.evaluate(
        "[document.querySelector('[role=timer]').textContent, Date.now() / 1000]"
    )
    minutes, seconds = map(int, shown.split(":"))
    assert 60 * minutes + seconds <= match.deadline() - now + 2


@pytest.mark.slow
def test_no_socket_is_opened_until_the_server_answers_again(new_page, server):
    hero = make_hero()
    page, sockets = new_page(hero.player), []
    page.goto(spars.start_spar(hero.pk).battle.get_absolute_url())
    page.locator(OPEN_MOVE).first.click()
    expect(page.locator("#turn")).to_contain_text("Round 2")
    page.on("websocket", lambda socket: sockets.append(socket))
    server.kill()
    for _ in range(2):
        page.wait_for_event("requestfailed", lambda request: "/healthz" in request.url)
    assert not sockets
    server.start()
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    assert len(sockets) == 1


@pytest.mark.slow
def test_a_page_left_open_over_an_upgrade_loads_afresh(new_page, server):
    page = new_page(make_hero().player)
    page.goto("/arena/")
    page.evaluate("document.body.dataset.release = 'older'")
    server.kill()
    server.start()
    expect(page.locator("body")).to_have_attribute("data-release", RELEASE)
