"""A hero's colours and features."""

from xml.etree import ElementTree

import pytest
from django.utils import timezone

from dragons.catalog import snapshot
from dragons.catalog.views import art_url
from dragons.heroes import lineage, store
from dragons.heroes.models import Hero, Player
from dragons.rules.appearance import DIGITS, FEATURES, chosen
from dragons.rules.heroes.hero import look_of
from tests.battles.offline import play_out
from tests.factories import make_duel, make_hero, named
from world import daily


def picture_of(hero):
    return art_url(store.load(hero, snapshot.current()).look)


def test_new_heroes_differ_but_for_an_heir_and_a_dailys_hero(db):
    first, *others = (make_hero(hero_class="Ranger") for _ in range(3))
    assert set(map(picture_of, others)) != {picture_of(first)}
    assert daily.start(first.player).hero.appearance == first.appearance
    first.died = timezone.now()
    lineage.succeed(first.player, first)
    assert Hero.objects.get(name="Kratos 2").appearance == first.appearance


def test_chosen_looks_show_wherever_the_hero_is_drawn(db, client):
    hero, foe = make_hero(), make_hero()
    client.force_login(hero.player)
    page, before = f"/hero/{hero.pk}/looks/", hero.appearance
    form = dict.fromkeys(FEATURES, "0") | {"colour": "7", "haircut": "3"}
    assert "main=3577c2" in client.get(page, form).text
    assert Hero.objects.get(pk=hero.pk).appearance == before
    client.post(page, form)
    hero.refresh_from_db()
    assert chosen(hero.appearance) == {"colour": "#3577c2", "haircut": "braid"}

    client.post(f"/dungeon/{hero.pk}/start/")
    play_out(duel := make_duel("Classic", (hero, foe)))
    own = ["/", "/hero/", f"/dungeon/{hero.pk}/", f"/players/{hero.player_id}/"]
    picture = "main=3577c2&amp;accent=f0c05a&amp;looks=70003000"
    for path in (*own, duel.page, f"{duel.page}replay/"):
        assert picture in client.get(path).text, path
    assert picture in client.get(make_duel("Arena", (hero, foe)).page).text
    Player.objects.update(seen=timezone.now())
    client.force_login(foe.player)
    assert picture in client.get("/arena/").text


def test_worn_clothes_take_the_chosen_colour_and_keep_their_own_sleeves(db, client):
    def painted(colour, **query):
        query |= {"main": "3577c2", "clothes": "tunic-112233"}
        return client.get("/art/heroes/warrior.svg", query).text.count(f'"#{colour}"')

    assert painted("3577c2", looks="70000000") > painted("3577c2")
    assert painted("112233") > painted("112233", looks="70000000") > 0


def test_only_its_player_changes_a_hero_and_only_to_what_is_offered(db, client):
    hero = make_hero(appearance="")
    client.force_login(make_hero().player)
    assert client.post(f"/hero/{hero.pk}/looks/", {"colour": "1"}).status_code == 404
    client.force_login(hero.player)
    assert client.post(f"/hero/{hero.pk}/looks/", {"hat": "2"}).status_code == 400
    assert not Hero.objects.get(pk=hero.pk).appearance


@pytest.mark.parametrize("name", ["Warrior", "Magician", "Ranger"])
def test_every_option_of_a_feature_is_drawn_differently(db, client, name):
    kind = named(snapshot.current().classes, name)
    for place, (key, feature) in enumerate(FEATURES.items()):
        bare_headed = "0" * (len(FEATURES) - 1) + "1"
        digits = DIGITS[key != "hat" : len(feature.options) + 1]
        codes = [bare_headed[:place] + digit + bare_headed[place + 1 :] for digit in digits]
        pictures = {client.get(art_url(look_of(kind, code))).text for code in codes}
        assert len(pictures) == len(codes), key
        assert all(ElementTree.fromstring(each).tag.endswith("svg") for each in pictures)
