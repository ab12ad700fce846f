"""Game nights, as friends and their television meet them."""

import pytest
from playwright.sync_api import expect

from battles.models import Bout, Night
from battles.models.night import NO_SHOW_SECONDS
from battles.nights import actions
from dragons.heroes.models import Player
from tests.browser.steps import OPEN_MOVE, join, play_round
from tests.factories import format_id, make_hero
from tests.live import fresh_name, until

pytestmark = pytest.mark.slow
OWN_BATTLE = "#battle[data-seat]:not(:has([data-state=over]))"


def gather(new_page, kind, guests):
    """The night, its television, and each player's page by their name. The host's is first."""
    player = make_hero().player
    pages = {player.name: (host := new_page(player))}
    host.goto("/arena/")
    host.get_by_role("link", name="Host a game night").click()
    host.get_by_role("radio", name=kind).check()
    host.get_by_role("button", name="Create").click()
    link = host.get_by_label("Challenge link", exact=True).input_value()
    television = new_page(width=960, height=540)
    television.goto(host.get_by_label("Television").input_value())
    for _ in range(guests):
        (page := new_page(width=360, height=700)).goto(link)
        pages[join(page, "Accept")] = page
        expect(page.get_by_text("You are in.")).to_be_visible()
    expect(television.get_by_role("heading", name=f"{guests + 1} players")).to_be_visible()
    expect(television.get_by_role("img", name="QR code")).to_be_visible()
    return Night.objects.get(host=player), television, pages


def surrender(page):
    page.get_by_role("button", name="Surrender").click()
    page.get_by_role("button", name="Yes, give up").click()


def test_a_knockout_of_five_outlasts_a_no_show_and_a_killed_server(new_page, server):
    night, television, pages = gather(new_page, "Knockout", 4)
    host, absent = next(iter(pages.values())), list(pages)[-1]
    pages.pop(absent).close()
    expect(television.get_by_text("is away")).to_be_visible()
    host.get_by_role("button", name="Start").click()

    def next_bout():
        """The no-show's time is cut short, so that the test need not sit through it."""
        waiting = Bout.objects.filter(night=night, result="", battle="")
        for bout in waiting:
            if absent in (bout.one.name, bout.two.name):
                waiting.filter(pk=bout.pk).update(called=bout.called - NO_SHOW_SECONDS)
        night.refresh_from_db()
        return night.ended or night.bouts.exclude(battle="").first()

    killed = False
    while isinstance(bout := until(next_bout), Bout):
        pair = pages[bout.one.name], pages[bout.two.name]
        for page in pair:
            expect(page.locator(f"{OWN_BATTLE} #code")).to_have_value(bout.battle)
        play_round(*pair)
        if not killed:
            killed = True
            expect(television.locator(".stage")).to_be_visible()
            for hand in ("#hand-0", "#hand-1"):
                expect(television.locator(hand).get_by_text("broad slash").first).to_be_visible()
            server.kill()
            expect(host.get_by_text("Reconnecting")).to_be_visible()
            server.start()
            for page in pair:
                expect(page.get_by_text("Reconnecting")).to_be_hidden()
            play_round(*pair)
            expect(pair[0].locator("#log [data-round]")).to_have_count(2)
        surrender(pair[1])
        until(lambda: Bout.objects.get(pk=bout.pk).result)

    assert sorted(night.bouts.values_list("result", flat=True)) == ["walkover", "won", "won", "won"]
    champion = night.entrants.get(place=1).name
    for page in (*pages.values(), television):
        expect(page.get_by_role("heading", name="Podium")).to_be_visible()
        expect(page.locator(".step-1")).to_contain_text(champion)
    expect(host.locator(".replays").get_by_role("link", name="Replay")).to_have_count(3)
    host.get_by_role("button", name="Again").click()
    for page in (*pages.values(), television):
        expect(page.get_by_role("heading", name="5 players")).to_be_visible()


def test_a_refusal_is_shown_though_its_button_has_been_replaced(new_page):
    *_, pages = gather(new_page, "Knockout", 1)
    host, guest = pages.values()
    held = []
    host.route("**/do/start/", lambda route: held.append(route))
    host.get_by_role("button", name="Start").click()
    guest.get_by_role("button", name="Leave").click()
    expect(host.get_by_text("Send the link to your friends.")).to_be_visible()
    held[0].continue_()
    expect(host.get_by_role("alert")).to_contain_text("A game night needs 2 players")


def test_a_host_from_the_first_page_meets_each_name_once_and_gets_to_their_match(new_page):
    host, guest = new_page(), new_page(width=360, height=700)
    host.goto("/")
    join(host)
    host.get_by_role("link", name="Arena").click()
    host.get_by_text("Host a game night").click()
    host.get_by_role("radio", name="Knockout").check()
    host.get_by_role("button", name="Create").dblclick()
    guest.goto(host.get_by_label("Challenge link").input_value())
    expect(guest.get_by_role("button", name="Accept")).to_have_count(1)
    join(guest, "Accept")
    expect(host.get_by_text("2 are in.")).to_be_visible()
    host.get_by_role("button", name="Start").dblclick()
    play_round(host, guest)
    surrender(guest)
    expect(host.get_by_role("heading", name="Podium")).to_be_visible()
    expect(host.get_by_text("is in a fight")).to_be_hidden()


def test_racers_are_taken_to_the_dungeon_and_back(new_page):
    night, television, pages = gather(new_page, "Race", 1)
    (name, host), (_, guest) = pages.items()
    host.get_by_role("button", name="Start").click()
    for page in (host, guest):
        expect(page.get_by_text("Depth 1").first).to_be_visible()
    host.get_by_role("button", name="Open").filter(has_text="Fight").first.click()
    expect(host.locator(OPEN_MOVE).first).to_be_visible()
    expect(guest.get_by_role("list", name="The race")).to_contain_text(f"1st {name} 2")
    expect(television.locator(".stage")).to_contain_text(name)
    Night.objects.filter(pk=night.pk).update(until=night.opened)
    for page in (host, guest, television):
        expect(page.get_by_role("heading", name="Podium")).to_be_visible()
        expect(page.locator(".step-1")).to_contain_text(name)


def test_a_phone_shows_the_longest_names_of_a_bracket_whole(new_page):
    names = [fresh_name("Bartholomew the") for _ in range(8)]
    host, *_ = players = [make_hero(player=Player.objects.create_user(n)).player for n in names]
    terms = {"kind": "knockout", "format_id": format_id("Classic"), "clock": 60, "games": 1}
    night = actions.create(host, terms | {"minutes": 10}, [player.pk for player in players])
    actions.start(night.code, host)
    while bout := night.bouts.filter(result="").first():
        actions.call(night.code, host, bout.number, bout.one_id)
    page = new_page(width=360, height=700)
    page.goto(night.get_absolute_url())
    expect(page.locator(".tie .name")).to_have_count(14)
    cut = "(nodes) => nodes.filter((node) => node.scrollWidth > node.clientWidth).length"
    assert page.locator(".bracket, .tie .name").evaluate_all(cut) == 0
