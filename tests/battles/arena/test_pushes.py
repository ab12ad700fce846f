"""The lobby and a challenge's seats reach their viewers by themselves."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from battles.arena import challenges
from battles.models import Challenge
from battles.modes import spars
from dragons.heroes import deleting
from dragons.heroes.models import Hero
from tests.factories import format_id, gather, make_hero, visit_as
from tests.live import Visitor, until


@pytest.mark.slow
def test_the_lobby_sends_what_has_changed_and_a_private_link_to_its_host_alone(server):
    host, other = (visit_as(server, make_hero().player) for _ in range(2))
    hosts, others = host.socket("/arena/"), other.socket("/arena/")
    others.expect('id="battles"')
    private = host.post("/challenges/", format=format_id("Arena")).path
    listed = host.post("/challenges/", format=format_id("Epic"), listed="on").path
    assert 'id="mine"' not in others.expect(listed)
    assert private not in others.text
    hosts.until(lambda: private in hosts.text and listed in hosts.text)
    assert f"take-{listed.split('/')[2]}" not in hosts.text
    assert listed in other.socket("/arena/").read()  # As after a reconnect.

    Challenge.objects.filter(code=listed.split("/")[2]).update(expires=timezone.now())
    assert listed not in others.expect('id="challenges"')


def test_seats_show_who_is_busy_dead_or_away_and_only_the_host_may_remove(server):
    host, busy, dead, away = (make_hero() for _ in range(4))
    party = gather(host)
    for hero in (busy, dead, away):
        challenges.join(party.code, hero)
    link = party.get_absolute_url()
    hosts, guests = (visit_as(server, hero.player).socket(link) for hero in (host, busy))
    assert "is not on this page" in hosts.expect(f"Remove {away.player.name}")
    spars.start_spar(busy.pk)
    Hero.objects.filter(pk=dead.pk).update(died=dead.born)
    hosts.until(lambda: "is in a fight" in hosts.text and "needs a new hero" in hosts.text)
    guests.expect("needs a new hero")
    assert "Remove" not in guests.text


@pytest.mark.parametrize(
    ("how", "told"),
    [
        ("expired", "has expired"),
        ("banned", "has left the game"),
        ("deleted", 'data-event="moved"'),
        ("taken", "has begun without you"),
    ],
)
def test_a_newcomer_is_told_when_an_invitation_ends(server, how, told):
    host = make_hero()
    challenge = challenges.issue(host, format_id=format_id("Arena"))
    if how == "expired":
        Challenge.objects.filter(pk=challenge.pk).update(expires=timezone.now())
    elif how == "banned":
        host.player.is_active = False
        host.player.save()
    elif how == "deleted":
        deleting.delete(host.player)
    else:
        challenges.join(challenge.code, make_hero())
    assert told in Visitor(server).socket(challenge.get_absolute_url()).read()


def test_a_newcomer_sees_a_party_fill_and_keeps_what_they_typed_for_a_seat_that_frees(
    server, new_page
):
    party, page = gather(make_hero()), new_page()
    link = party.get_absolute_url()
    page.goto(link)
    page.get_by_label("What's your name?").fill("Latecomer")
    guests = [visit_as(server, make_hero().player).post(link) for _ in range(3)]
    expect(page.get_by_role("status").filter(has_text="That party is full")).to_be_visible()
    expect(page.get_by_role("button", name="Accept")).to_be_hidden()
    guests[0].post(f"{link}withdraw/")
    expect(page.get_by_role("button", name="Accept")).to_be_visible()
    expect(page.get_by_label("What's your name?")).to_have_value("Latecomer")


@pytest.mark.slow
def test_a_change_in_the_lobby_costs_neither_the_focus_nor_a_click_under_way(server, new_page):
    def list_one():
        host = visit_as(server, make_hero().player)
        host.socket("/arena/").read()
        return host.post("/challenges/", format=format_id("Arena"), listed="on").path.split("/")[2]

    page, frames = new_page(make_hero().player), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.goto("/arena/")
    accept = page.locator(f"#take-{list_one()}")
    accept.focus()
    expect(page.locator(f"#take-{list_one()}")).to_be_visible()
    expect(accept).to_be_focused()
    accept.hover()
    page.mouse.down()
    newest = list_one()
    until(lambda: page.wait_for_timeout(1) or newest in "".join(frames))
    page.mouse.up()
    expect(page.get_by_role("heading", name="Arena duel")).to_be_visible()
