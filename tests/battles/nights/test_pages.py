"""What a night's pages show to whom, and who may press what."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from battles.models import Night
from battles.nights import actions, pages
from dragons.catalog import snapshot
from dragons.heroes import deleting
from dragons.heroes.models import Player
from dragons.rules.dungeon.terms import published
from dragons.rules.refusal import Refused
from tests.factories import format_id, make_adventure, make_hero
from tests.workshop.forms import submit

HTMX = {"HX-Request": "true"}


def press(client, night, player, action, **fields):
    client.force_login(player)
    return client.post(f"{night.page}do/{action}/", fields, headers=HTMX)


@pytest.mark.parametrize("action", ["start", "remove", "call", "end", "again"])
def test_only_the_host_has_the_hosts_controls(evening, client, action):
    night = evening()
    step = night.night.step
    assert press(client, night, night.players[1], action, entrant=1, bout=1).status_code == 403
    assert night.night.step == step


def test_only_the_host_is_given_the_television_and_it_shows_no_chat(evening, client):
    night = evening()
    screen = night.night.television_url
    assert screen not in client.get(night.page).text
    assert 'id="talk"' not in (shown := client.get(screen).text)
    assert night.page in shown
    assert client.get(f"/tv/{night.code}/").status_code == 404
    for player, given in zip(night.players, (True, False), strict=True):
        client.force_login(player)
        assert (screen in client.get(night.page).text) == given


def test_looking_at_the_link_joins_no_one_and_accepting_twice_joins_once(evening, client):
    night = evening()
    client.force_login(make_hero().player)
    assert "Accept" in client.get(night.page).text
    assert night.night.entrants.count() == 2
    for _ in range(2):
        assert client.post(night.page).url == night.page
    assert night.night.entrants.count() == 3
    assert "are at a game night" in client.get("/arena/").text


def test_a_night_turns_away_the_removed_the_late_and_one_too_many(evening, monkeypatch):
    night = evening(size=3)
    actions.remove(night.code, night.host, night.entrant(night.players[2]).pk)
    with pytest.raises(Refused, match="has removed you"):
        night.come(night.players[2])
    monkeypatch.setattr(actions, "MOST", 2)
    with pytest.raises(Refused, match="is full"):
        night.come(make_hero().player)
    with pytest.raises(Refused, match="has begun"):
        night.start().come(make_hero().player)


def test_a_host_alone_cannot_start_and_a_forgotten_night_ends(evening):
    night = evening(size=1)
    with pytest.raises(Refused, match="needs 2 players"):
        night.start()
    evening.wait(25 * 60 * 60)
    assert night.night.ended


def test_a_player_takes_over_only_from_a_host_who_has_been_gone_a_while(evening, client):
    night = evening()
    guest = night.players[1]
    assert press(client, night, guest, "take-over").status_code == 409
    assert "Take over as host" not in client.get(night.page).text
    Player.objects.filter(pk=night.host.pk).update(seen=timezone.now() - actions.HOST_GONE)
    assert "Take over as host" in client.get(night.page).text
    assert press(client, night, make_hero().player, "take-over").status_code == 409
    press(client, night, guest, "take-over")
    press(client, night, guest, "start")
    assert night.night.started


def test_the_host_changes_the_terms_until_the_start_and_wrong_ones_are_refused(evening, client):
    night, adventure = evening(), published(snapshot.current())[0].id
    client.force_login(night.host)
    for wrong in (
        {"kind": "joust"},
        {"clock": 1},
        {"format": 9999},
        {"kind": "race", "adventure": 9999},
    ):
        asked = {"kind": "timed", "format": format_id("Epic")} | wrong
        assert client.post("/nights/new/", asked).status_code in (400, 409)
    assert Night.objects.count() == 1
    client.post(f"{night.page}terms/", {"kind": "race", "adventure": adventure, "games": 3})
    assert (night.night.kind, night.night.adventure, night.night.games) == ("race", adventure, 1)
    assert re.search(r'value="race"[^>]* checked', client.get(f"{night.page}terms/").text)
    night.start()
    assert "its terms stay" in client.post(f"{night.page}terms/", {"kind": "race"}).text


def test_the_host_of_a_race_whose_adventure_is_withdrawn_can_go_on_with_another(evening, client):
    voyage = make_adventure()
    night = evening("race", adventure=voyage.pk)
    voyage.published = False
    voyage.save()
    with pytest.raises(Refused, match="not open"):
        night.start()
    client.force_login(night.host)
    submit(client, f"{night.page}terms/")
    assert len(night.start().state.runs) == 2


def test_results_keep_replays_and_reach_profiles_and_outlive_an_account(evening, client):
    night = evening().start()
    host, guest = night.players
    night.win(guest)
    replay = re.search(r'href="(/battles/\w+/replay/)"', client.get(f"{night.page}replays/").text)
    assert client.get(replay[1]).status_code == 200
    profile = client.get(f"/players/{guest.pk}/").text
    assert re.search(r">1st</b>\s*<span>Knockout of 2", profile)
    assert night.code not in profile
    client.force_login(host)
    assert night.page in client.get(f"/players/{guest.pk}/").text
    deleting.delete(guest)
    shown = client.get(night.page).text
    assert "You came <b>2nd</b> of 2" in shown
    assert "A former player" in shown
    assert guest.name not in shown


def test_again_brings_the_same_people_and_television_to_one_new_night(evening, client):
    night = evening("timed", 3).start()
    actions.set_status(night.code, night.players[2], "left")
    actions.end(night.code, night.host)
    [following] = {press(client, night, night.host, "again")["HX-Redirect"] for _ in range(2)}
    new = pages.night_at(night.night.television_url)
    assert (new.get_absolute_url(), new.kind, new.started) == (following, "timed", None)
    assert [entrant.player for entrant in new.entrants.order_by("pk")] == night.players[:2]
    client.force_login(night.players[1])
    assert f'data-go="{following}"' in client.get(night.page).text


def test_a_host_who_sat_out_is_not_drawn_into_the_next_night(evening):
    night = evening(size=3)
    actions.set_status(night.code, night.host, "left")
    actions.end(night.start().code, night.host)
    new = Night.objects.get(code=actions.again(night.code, night.host))
    assert [entrant.player for entrant in new.entrants.order_by("pk")] == night.players[1:]


@pytest.mark.parametrize("kind", ["knockout", "timed", "race"])
def test_a_crowd_costs_the_queries_of_two_and_its_names_stay_text(evening, kind):
    costs = []
    for size in (2, 9):
        night = evening(kind, size).start()
        Player.objects.filter(pk=night.players[1].pk).update(name=f"<u>{size}")
        viewers = [(night.page, player.pk) for player in night.players]
        with CaptureQueriesContext(connection) as queries:
            drawn = pages.draw([*viewers, (night.night.television_url, 0)])
        costs.append(len(queries))
        html = "".join(part for parts in drawn.values() for part in parts.values())
        assert "&lt;u&gt;" in html
        assert "<u>" not in html
    assert costs[0] == costs[1]
