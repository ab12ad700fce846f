from datetime import date
from itertools import combinations

import pytest
from django.test import Client

from battles.arena import ladder
from battles.models import Battle, Standing
from battles.modes import ratings
from dragons.heroes.models import Player
from tests.battles.offline import play
from tests.factories import beat, make_duel, make_hero, make_veteran
from tests.live import fresh_name

pytestmark = pytest.mark.django_db


def member():
    return make_hero(player=Player.objects.create_user(fresh_name(), "a long winter's tale"))


def standing(hero):
    return Standing.objects.get(pk=hero.player_id)


def seen_by(hero, path):
    client = Client()
    client.force_login(hero.player)
    return client.get(path).text


def ending(hero, battle):
    return seen_by(hero, battle.get_absolute_url())


def test_a_duel_between_veterans_counts_in_full():
    winner, loser = make_veteran(), make_veteran()
    battle = beat(winner, loser)
    won, lost = standing(winner), standing(loser)
    assert (round(won.rating), round(lost.rating), round(won.deviation)) == (1611, 1389, 339)
    assert (won.won, won.lost, lost.won, lost.lost) == (1, 0, 0, 1)
    assert "Rating 1611 (+111)" in (page := ending(winner, battle))
    assert "This duel counted on the ladder." in page
    assert "Rating 1389 (−111)" in ending(loser, battle)


@pytest.mark.parametrize(
    ("before", "after"), [((1500, 1500), (1500, 1500)), ((1700, 1300), (1662, 1338))]
)
def test_a_draw_takes_from_the_stronger_what_it_gives_to_the_weaker(before, after):
    pair = [make_veteran(rating=rating) for rating in before]
    changes = ratings.rate([hero.player_id for hero in pair], None)
    assert tuple(round(rating) for rating, _ in changes) == after
    assert [standing(hero).drawn for hero in pair] == [1, 1]


@pytest.mark.parametrize("spare", [make_hero, member])
def test_ten_new_accounts_that_give_up_earn_no_rating_and_no_place(spare):
    farmer = member()
    for _ in range(10):
        battle = beat(farmer, spare())
    assert ladder.rung_of(farmer.player_id)[:5:3] == ("", 1500)
    assert "did not count on the ladder" in ending(farmer, battle)
    assert seen_by(farmer, f"/players/{farmer.player_id}/").count("did not count") == 10


def test_guests_lift_no_one_past_the_ceiling_and_cost_nothing_above_it():
    farmer, champion = member(), make_veteran(rating=1800)
    for _ in range(6):
        guest = make_hero()
        Standing.objects.create(player=guest.player, seasoning=50)
        battle = beat(farmer, guest)
        if standing(farmer).won == 1:
            assert "counted 25% on the ladder" in (page := ending(farmer, battle))
            assert "is a guest" in page
    assert (standing(farmer).rating, standing(farmer).deviation) == (1600, 350)
    assert "can lift you no higher" in ending(farmer, battle)
    beat(guest, champion)
    assert standing(champion).rating == 1800


def test_one_foe_counts_less_each_time_until_the_next_day():
    one, two = make_veteran(), make_veteran()
    battles = [beat(one, two), beat(two, one), beat(one, two), beat(one, two)]
    assert "you have already fought" in ending(one, battles[-1])
    assert standing(two).seasoning == ratings.SEASONED + 3
    Standing.objects.update(met_on=date(2020, 1, 1))
    beat(one, two)
    shares = one.player.results.order_by("battle").values_list("share", flat=True)
    assert list(shares) == [1, 0.5, 0.25, 0, 1]


@pytest.mark.parametrize(("friend", "count"), [(member, 2), (member, 4), (make_hero, 3)])
def test_a_few_friends_get_a_ladder_in_one_evening(friend, count):
    friends = [friend() for _ in range(count)]
    for _ in range(2):
        for better, worse in combinations(friends, 2):
            beat(better, worse)
    expected = [(str(place), hero.player_id) for place, hero in enumerate(friends, 1)]
    assert [rung[:2] for rung in ladder.top()] == expected


def test_a_host_strikes_a_player_off_and_puts_them_back(client):
    cheat, honest = make_veteran(), make_veteran()
    beat(cheat, honest)
    client.force_login(Player.objects.create_superuser("Host"))

    def act(action):
        form = {"action": action, "_selected_action": cheat.player_id}
        assert client.post("/admin/battles/standing/", form, follow=True).status_code == 200

    act("strike_off")
    assert [rung[:2] for rung in ladder.top()] == [("1", honest.player_id)]
    assert "struck off by the host" in seen_by(cheat, "/arena/ladder/")
    before = standing(honest).rating
    assert "has struck one of you off" in ending(honest, beat(cheat, honest))
    assert standing(honest).rating == before
    act("put_back")
    assert ladder.top()[0][:2] == ("1", cheat.player_id)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("how", ["deleted", "banned"])
def test_a_duel_ends_at_once_and_pays_when_the_loser_is_gone(client, how, seat):
    pair = make_veteran(), make_veteran()
    match, leaver, stayer = make_duel("Arena", pair), pair[seat].player, pair[1 - seat]
    for _ in range(2):
        play(match, 0, 0)
    if how == "deleted":
        client.force_login(leaver)
        client.post("/account/delete/", {"name": leaver.name})
    else:
        client.force_login(Player.objects.create_superuser("Host"))
        client.post("/admin/heroes/player/", {"action": "ban", "_selected_action": leaver.pk})
    assert Battle.objects.get(pk=match.battle.pk).finished
    page = ending(stayer, match.battle)
    assert ("has left the game" in page, "surrenders" in page) == (True, False)
    assert "Rating 1611 (+111)" in page
    assert "+10 experience" in page
