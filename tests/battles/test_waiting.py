"""Someone is busy, dead or gone. Both sides are told, by name, and have a way on."""

import time
from html import unescape

import pytest
from django.test import Client

from battles import finisher
from battles.arena import challenges
from battles.match import load
from battles.models import Battle
from battles.modes import spars
from dragons.heroes import deleting, lineage
from dragons.heroes.models import Hero
from dragons.rules.refusal import Refused
from tests.battles.test_challenges import issue, signed_in
from tests.factories import gather, make_hero, visit_as
from tests.live import play_out, until
from world import daily


def page(player, path):
    client = signed_in(player) if player else Client()
    return unescape(client.get(path, follow=True).text).replace("<bdi>", "").replace("</bdi>", "")


def kill(hero):
    Hero.objects.filter(pk=hero.pk).update(died=hero.born)


def test_a_friend_who_accepts_while_the_sender_fights_keeps_the_seat_and_the_sender_hears(server):
    host, friend = make_hero(), make_hero()
    challenge, elsewhere = issue(host), spars.start_spar(host.pk).battle
    link = challenge.get_absolute_url()
    fight = visit_as(server, host.player).socket(elsewhere.get_absolute_url())
    waiting = visit_as(server, friend.player).post(link)
    assert waiting.path == link
    assert f"{host.player.name}</bdi> is in a fight" in waiting.page
    assert elsewhere.code not in waiting.page
    assert link in fight.expect(f"{friend.player.name} has accepted your challenge.")
    assert f"{friend.player.name} is waiting to duel you" in page(host.player, "/hero/")
    assert "accepted that challenge already" in page(None, link)
    assert f"{host.player.name} is in a fight." in waiting.post(f"{link}start/").page
    fight.expect(f"{friend.player.name} is waiting for you.")
    play_out(fight)
    assert waiting.post(f"{link}start/").socket().state == "choose"


def test_a_raid_names_whoever_holds_it_up_and_takes_a_dead_heros_heir(db):
    host, busy, dead = (make_hero() for _ in range(3))
    party = gather(host)
    for hero in (busy, dead):
        challenges.join(party.code, hero)
    elsewhere = spars.start_spar(busy.pk)
    kill(dead)
    said = f"{busy.player.name} is in a fight. {dead.player.name} needs a new hero."
    with pytest.raises(Refused, match=said):
        challenges.start(party.code, host.player)
    assert f"{dead.player.name} needs a new hero" in page(host.player, party.get_absolute_url())
    finisher.abandon(elsewhere.battle.code)
    heir = make_hero("Heir", player=dead.player)
    assert load(challenges.start(party.code, host.player).battle).setup.seats[2].hero == heir.pk


@pytest.mark.parametrize("how", ["cancelled", "removed", "banned", "deleted"])
def test_a_guest_finds_the_party_from_any_page_and_hears_how_it_ended(server, how):
    host, guest = make_hero().player, make_hero()
    party = gather(host.hero)
    link, name = party.get_absolute_url(), host.name
    challenges.join(party.code, guest)
    visitor = visit_as(server, guest.player)
    assert link in visitor.get("/dungeon/").page
    assert "is not here just now" in visitor.get(link).page
    socket, hosting = visitor.socket("/dungeon/"), visit_as(server, host)
    if how == "banned":
        admin = make_hero().player
        type(admin).objects.filter(pk=admin.pk).update(is_staff=True, is_superuser=True)
        visit_as(server, admin).post(
            "/admin/heroes/player/", action="ban", _selected_action=host.pk
        )
    elif how == "deleted":
        hosting.post("/account/delete/", name=name)
    else:
        hosting.post(f"{link}withdraw/", member=guest.player_id if how == "removed" else "")
    socket.expect(name)
    assert link not in visitor.get("/dungeon/").page


def test_a_party_whose_host_is_deleted_sends_its_guests_on(db):
    host, guest = make_hero(), make_hero()
    party = gather(host)
    challenges.join(party.code, guest)
    deleting.delete(host.player)
    answer = signed_in(guest.player).get(f"{party.get_absolute_url()}onward/")
    assert answer.url == "/arena/"


def test_a_full_party_and_closed_sign_ups_say_so_in_place_of_the_form(settle):
    full, roomy = gather(make_hero()), gather(make_hero())
    for _ in range(3):
        challenges.join(full.code, make_hero())
    assert "party is full" in (text := page(None, full.get_absolute_url()))
    assert "hero_name" not in text
    settle(entry="closed")
    for path in ("/", roomy.get_absolute_url()):
        assert "Sign-ups are closed" in (text := Client().get(path, follow=True).text)
        assert "hero_name" not in text


@pytest.mark.slow
def test_a_foe_who_leaves_is_shown_to_be_away_and_no_rematch_is_offered(live_duel):
    duel = live_duel()
    name = duel.heroes[1].player.name
    duel.two.close()
    duel.one.expect(f"{name} is not here.")
    back = duel.visitors[1].socket(duel.path)
    assert "not here" not in duel.one.expect('id="tip"')
    back.send(do="surrender")
    duel.one.expect("Rematch")
    back.close()
    assert 'value="rematch"' not in duel.one.expect("no one for a rematch")


def test_closing_one_of_two_tabs_earns_no_time(live_duel):
    duel = live_duel(started=time.time() - 110)
    duel.visitors[1].socket(duel.path).close()
    duel.one.pick()
    duel.two.expect("Ready")
    assert Battle.objects.get(pk=duel.battle.pk).reprieve == 0
    duel.two.close()
    until(lambda: Battle.objects.get(pk=duel.battle.pk).reprieve)


def test_every_page_leads_back_to_the_fight_of_any_of_a_players_heroes(db):
    first = make_hero("First")
    fights = [spars.start_spar(first.pk).battle]
    lineage.play_as(make_hero("Second", player=first.player))
    fights.append(spars.start_spar(daily.start(first.player).pk).battle)
    for fight in fights:
        assert fight.get_absolute_url() in page(first.player, "/arena/")


def test_after_a_death_the_first_page_offers_the_heroes_who_live(db):
    living = make_hero("Survivor")
    kill(make_hero("Doomed", player=living.player))
    assert f"/hero/{living.pk}/play/" in page(living.player, "/")
