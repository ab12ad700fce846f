import re

from battles.arena import ladder
from battles.models import Standing
from battles.review.charts import levels
from dragons.heroes.models import Player
from tests.factories import beat, make_hero, make_veteran


def test_the_ladder_ranks_by_the_low_end_shares_ties_and_leaves_out_the_banned(db, client):
    players = [make_hero().player for _ in range(5)]
    known = [(2400, 50), (1600, 50), (1600, 50), (1900, 300), (1000, 50)]
    for player, (rating, deviation) in zip(players, known, strict=True):
        Standing.objects.create(
            player=player, rating=rating, deviation=deviation, score=rating - 2 * deviation
        )
    Player.objects.filter(pk=players[0].pk).update(is_active=False)
    rungs = ladder.top()
    shown = [(rung.place, rung.rating, rung.margin) for rung in rungs]
    assert shown == [("1", 1600, 100), ("1", 1600, 100), ("3", 1900, 600), ("4", 1000, 100)]
    assert [ladder.rung_of(player.pk) for player in players[1:]] == rungs
    podium = client.get("/arena/ladder/").text.partition("<table")[0]
    assert [f"{rung.name}<" in podium for rung in rungs] == [True, True, True, False]


def test_a_player_below_the_top_still_finds_their_own_place(db, arrive, client, monkeypatch):
    monkeypatch.setattr(ladder, "TOP", 1)
    loser = arrive()
    beat(make_veteran(), loser.hero)
    Standing.objects.exclude(player=loser.player).update(score=2000)
    assert 'class="place-2" aria-current' in loser.get("/arena/ladder/").text
    assert "place-2" not in client.get("/arena/ladder/").text
    monkeypatch.setattr(ladder, "PLACES", 1)
    assert ladder.rung_of(loser.player.pk).place == "1+"


def test_a_private_duel_is_named_and_linked_only_for_its_own_players(db, arrive, client):
    winner, loser, stranger = arrive(), arrive(), arrive()
    private, listed = beat(winner.hero, loser.hero), beat(winner.hero, make_hero(), listed=True)
    path = f"/players/{winner.player.pk}/"
    for viewer in (winner, loser):
        assert private.code in viewer.get(path).text
    for viewer in (stranger, client):
        page = viewer.get(path).text
        assert listed.code in page
        assert private.code not in page
        assert private.title not in page


def test_a_profile_charts_each_rating_and_pages_through_every_battle(db, arrive, monkeypatch):
    monkeypatch.setattr(ladder, "PAGE", 2)
    me = arrive()
    fought = [beat(me.hero, make_veteran()).code for _ in range(5)]
    path, query, found = f"/players/{me.player.pk}/", [""], []
    while query:
        page = me.get(path + query[0]).text
        found += re.findall(r"/battles/(\w+)/replay/", page)
        query = re.findall(r'href="(\?before=\d+)"', page)
    assert found == fought[::-1]
    charted = [int(rating) for rating in re.findall(r"<td>(\d+)</td>", page)]
    assert charted == sorted(set(charted))
    assert (len(charted), charted[0], charted[-1]) == (6, 1500, ladder.top()[0].rating)
    assert "5–0–0" in page


def test_a_profile_keeps_a_name_as_text_and_is_gone_with_a_ban(db, client):
    player = Player.objects.create_user("<i>Eve</i>")
    path = f"/players/{player.pk}/"
    assert "<i>Eve" not in (page := client.get(path).text)
    assert "&lt;i&gt;Eve" in page
    assert client.get(f"{path}?before=x").status_code == 400
    assert client.get(f"{path}?before={10**30}").status_code == 400
    Player.objects.update(is_active=False)
    assert client.get(path).status_code == 404


def test_a_charts_levels_span_its_values_in_a_few_round_steps():
    assert list(levels(0, 205)) == [0, 50, 100, 150, 200, 250]
    for least, most in [(1500, 1500), (0, 1), (1389, 1611), (-40, 7), (0, 10**12 + 1)]:
        span = levels(least, most)
        assert span[0] <= least <= most <= span[-1]
        assert 2 <= len(span) <= 7
