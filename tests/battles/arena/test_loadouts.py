"""Choosing a loadout, and fighting with it."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles import starts
from battles.arena import challenges
from battles.arena import loadouts as shelf
from battles.live.screen import Screen
from battles.models import SavedLoadout
from battles.modes import spars
from dragons.catalog import snapshot
from dragons.catalog.models import Kit, Loadout, Move, Passive, Revision
from dragons.rules.heroes import loadouts
from dragons.rules.refusal import Refused
from tests.battles.offline import play, play_out
from tests.factories import format_id, make_duel, make_hero, named

pytestmark = pytest.mark.django_db

FIERY = ["cinder dart", "rune barrier", "marsh light", "static jolt", "wildfire", "arc lance"]
CHAMPION = [
    "broad slash", "shield wall", "false swing", "mountain splitter", "pommel smash",
    "reckless charge",
]  # fmt: skip


def signed_in(hero):
    client = Client()
    client.force_login(hero.player)
    return client


def save(client, name="Fiery", moves=FIERY, passive="Small Print", **fields):
    catalog = snapshot.current()
    code = loadouts.code(loadouts.default(named(catalog.kits, "Archmage")))
    fields |= {"move": [named(catalog.moves, each).id for each in moves], "name": name}
    fields["passive"] = named(catalog.passives, passive).id
    return client.post(reverse("save-loadout", args=[code]), fields, headers={"HX-Request": "true"})


def brought(hero, duel_format="Arena"):
    match = make_duel(duel_format, (hero, make_hero()))
    play_out(match)
    return match.setup.fighters[0]


def names(fighter):
    return [move.name for move in fighter.moves]


def edit(rows, **changes):
    rows.update(**changes)
    Revision.bump()


def test_a_warrior_fights_with_the_default_until_they_choose_any_class():
    client = signed_in(hero := make_hero())
    assert names(brought(hero)) == CHAMPION
    save(client)
    fighter = brought(hero)
    assert (names(fighter), fighter.passive.name) == (FIERY, "Small Print")
    assert (fighter.name, fighter.look.art) == ("Kratos", "heroes/magician")
    assert [effect.source for effect in fighter.stats.effects] == ["Small Print"]
    assert "sword attack" in names(brought(hero, "Classic"))
    client.post(reverse("use-loadout"), {"saved": ""})
    assert names(brought(hero)) == CHAMPION


def test_a_rematch_takes_the_loadout_of_the_moment_in_no_more_queries():
    match, counts = make_duel("Arena", (hero := make_hero(), make_hero())), []
    for change in (str, lambda: save(signed_in(hero))):
        play_out(match)
        change()
        with CaptureQueriesContext(connection) as queries:
            match = starts.rematch(match)
        counts.append(len(queries))
        assert len([each for each in queries if "savedloadout" in each["sql"]]) == 1
    assert names(match.setup.fighters[0]) == FIERY
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ({"moves": FIERY[:5]}, "Pick 6 different moves. That is 5."),
        ({"moves": [*FIERY, "comet call"]}, "That is 7."),
        ({"moves": [*FIERY[:5], "dragonfire"]}, "That is 5."),
        ({"moves": [*FIERY[1:], "comet call"]}, "Pick a basic strike"),
        ({"passive": "Short Temper"}, "Pick one of the Archmage's passives."),
        ({"name": " "}, "Give your loadout a name."),
        ({"name": "x" * 25}, "at most 24 characters"),
    ],
)
def test_an_unsound_loadout_is_refused_with_the_reason(choice, reason):
    assert reason in unescape(save(signed_in(make_hero()), **choice).text)
    assert not SavedLoadout.objects.exists()


def test_a_name_is_saved_over_only_from_the_loadout_that_has_it(monkeypatch):
    client = signed_in(make_hero())
    save(client)
    first = SavedLoadout.objects.get().code
    assert "another loadout called Fiery" in save(client, passive="Horoscope").text
    save(client, passive="Horoscope", opened=first)
    assert "another loadout" in save(client, passive="Hexed Hem", opened=first).text  # A stale tab.
    assert SavedLoadout.objects.get().code != first
    monkeypatch.setattr(shelf, "MOST_SAVED", 1)
    assert "Delete one" in save(client, name="Another").text


def test_only_its_owner_uses_or_deletes_a_loadout():
    owner, other = signed_in(make_hero()), signed_in(make_hero())
    save(owner)
    form = {"saved": SavedLoadout.objects.get().pk}
    assert other.post(reverse("use-loadout"), form).status_code == 409
    other.post(reverse("delete-loadout"), form)
    assert SavedLoadout.objects.get().current
    owner.post(reverse("delete-loadout"), form)
    assert not SavedLoadout.objects.exists()


def test_a_link_shows_a_loadout_to_anyone_and_changes_nothing():
    save(owner := signed_in(make_hero()), name="<b>Fiery")
    page = owner.get(reverse("loadouts"), follow=True).text
    [link] = re.findall(r'id="link" [^>]*value="([^"]+)"', page)
    for visitor in (Client(), signed_in(make_hero())):
        page = visitor.get(unescape(link)).text
        assert re.findall(r'aria-label="([^"]+)"[^>]* checked', page) == [*FIERY, "Small Print"]
        assert "&lt;b&gt;Fiery" in page
        assert "<b>Fiery" not in page
    assert SavedLoadout.objects.count() == 1
    assert Client().get("/arena/loadouts/999999-1-1/").status_code == 404


def test_an_invitation_leads_to_the_editor_and_back():
    path = challenges.issue(make_hero(), format_id=format_id("Arena")).get_absolute_url()
    client = signed_in(make_hero())
    [link] = re.findall(r'href="([^"]+)">Change loadout', client.get(path).text)
    [action] = re.findall(r'hx-post="([^"]+/save/[^"]*)"', client.get(link, follow=True).text)
    kit = named(snapshot.current().kits, "Champion")
    form = {"name": "Mine", "move": [move.id for move in kit.moves], "passive": kit.passives[1].id}
    assert client.post(action, form).url == path


def test_the_default_fills_in_for_what_the_host_takes_out():
    save(client := signed_in(hero := make_hero()))
    edit(Move.objects.filter(name="wildfire"), retired=True)
    edit(Passive.objects.filter(name="Small Print"), retired=True)
    fighter = brought(hero)
    assert set(names(fighter)) == {*FIERY, "phantom flame"} - {"wildfire"}
    assert fighter.passive.name == "Top of the Class"
    edit(Kit.objects.filter(name="Archmage"), retired=True)
    assert names(brought(hero)) == CHAMPION
    assert "its kit is out of the game" in client.get(reverse("loadouts"), follow=True).text
    assert names(brought(make_hero(hero_class="Magician"))) == CHAMPION
    edit(Kit.objects.all(), retired=True)
    assert client.get(reverse("arena")).status_code == 200
    with pytest.raises(Refused, match="every kit"):
        brought(hero)


def test_lucky_dip_deals_both_the_same_hand_and_another_each_time():
    save(signed_in(hero := make_hero()))
    matches = [make_duel("Lucky Dip", (hero, make_hero(hero_class="Ranger")))]
    matches += (spars.start_spar(make_hero().pk, "best", format_id("Lucky Dip")) for _ in range(3))
    pairs = [match.setup.fighters for match in matches]
    assert all((a.stats, a.moves, a.side) == (b.stats, b.moves, b.side - 1) for a, b in pairs)
    assert len({first.moves for first, _ in pairs}) > 1


def test_the_dragon_master_brings_his_own_loadouts_or_else_a_default():
    def foe():
        return spars.start_spar(make_hero().pk, "best", format_id("Arena")).setup.fighters[1]

    edit(Loadout.objects.exclude(name="The Doorstop"), retired=True)
    own = foe()
    assert (own.title, own.passive.name) == ("The Doorstop", "Long Memory")
    assert "spiked buckler" in names(own)
    edit(Loadout.objects.all(), retired=True)
    assert foe().title in Kit.objects.values_list("name", flat=True)


def test_a_foes_hand_is_drawn_once_and_then_only_its_waits():
    save(signed_in(mage := make_hero()))
    screen = Screen(match := make_duel("Arena", (make_hero(), mage)))
    hands = [re.findall(r'id="hand-(\d)"', screen.page(p)) for p in (mage.player_id, None)]
    assert hands == [["0"], ["0", "1"]]
    page = screen.page(match.setup.seats[0].player)
    assert all(words in page for words in (*FIERY, "Small Print", "the foe takes"))
    before = screen.draw([0])[0]
    play(match, 0, FIERY.index("arc lance"))
    frame = screen.frame(before, after := screen.draw([0])[0])
    assert re.findall(r'<i id="w.*?</i>', frame) == ['<i id="w1-5">2</i>']
    assert "rune barrier" not in frame
    play(match, 0, FIERY.index("wildfire"))
    play(match, 0, FIERY.index("static jolt"))
    assert '<i id="w1-5" class="barred">' in screen.frame(after, screen.draw([0])[0])
