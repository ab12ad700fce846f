import pytest
from django.db.models import F

from battles.arena import quick_match
from battles.models import Battle, Seeker, Standing
from dragons.catalog.models import Format
from dragons.heroes.models import Hero, Player
from tests.factories import format_id, make_duel, make_hero
from tests.live import together


def seeker(rating=None, duel_format="Arena"):
    hero = make_hero()
    if rating:
        Standing.objects.create(player=hero.player, rating=rating)
    quick_match.enter(hero, format_id(duel_format))
    return hero


def look(*heroes):
    for hero in heroes:
        quick_match.look(hero.player)


def fights(*heroes):
    return [Hero.objects.get(pk=hero.pk).battle_code for hero in heroes]


def test_the_nearest_in_rating_meet_in_a_listed_duel(db):
    far, near, me = seeker(1380), seeker(1540), seeker()
    quick_match.look(me.player)
    Seeker.objects.update(seen=Seeker.objects.get(pk=me.player_id).seen)
    look(me)
    battle = Battle.objects.get(listed=True)
    assert fights(far, near, me) == ["", battle.code, battle.code]
    assert Seeker.objects.get().hero == far


def test_the_window_widens_until_a_far_foe_is_in_it(db):
    pair = seeker(1200), seeker(1900)
    look(*pair, *pair)
    assert fights(*pair) == ["", ""]
    Seeker.objects.filter(hero=pair[0]).update(since=F("since") - 20)
    look(*pair)
    assert all(fights(*pair))


def test_someone_who_closed_the_page_a_moment_ago_is_not_paired(db):
    gone = seeker()
    look(gone)
    me = seeker()
    look(me, me, me)
    assert not Battle.objects.exists()
    look(gone)
    assert all(fights(gone, me))


@pytest.mark.parametrize(
    "mishap",
    [
        lambda hero: quick_match.leave(hero.player),
        lambda hero: make_duel(heroes=(hero, make_hero())),
        lambda hero: Player.objects.filter(pk=hero.player_id).update(is_active=False),
        lambda hero: Hero.objects.filter(pk=hero.pk).update(died=hero.born),
        lambda hero: quick_match.enter(hero, format_id("Epic")),
    ],
    ids=["cancelled", "in a fight", "banned", "dead", "wants another format"],
)
def test_no_one_is_paired_with_a_player_who_cannot_fight_them(db, mishap):
    me, other = seeker(), seeker()
    mishap(other)
    assert quick_match.look(me.player)
    assert fights(me) == [""]


def test_a_player_with_two_heroes_does_not_meet_themselves(db):
    first = seeker()
    second = make_hero("Twin", player=first.player)
    quick_match.enter(second, format_id("Arena"))
    look(second, second)
    assert Seeker.objects.get().hero == second
    assert not Battle.objects.exists()


def test_the_waiting_page_offers_the_dragon_master_and_then_leads_to_a_duel(db, arrive):
    me = arrive()
    assert me.get("/arena/quick/").url == "/arena/"
    me.post("/arena/quick/", {"format": format_id("Arena")})
    assert "lonely" not in me.post("/arena/quick/look/").text
    Seeker.objects.update(since=F("since") - quick_match.LONELY_SECONDS)
    assert "lonely" in me.post("/arena/quick/look/").text
    seeker()
    path = me.post("/arena/quick/look/").headers["HX-Redirect"]
    assert path == Battle.objects.get().get_absolute_url()
    assert me.post("/arena/quick/leave/").url == path


def test_a_hero_in_a_fight_cannot_join_the_queue_nor_anyone_in_no_format(db, arrive):
    me = arrive()
    assert me.post("/arena/quick/", {"format": 0}).status_code == 409
    make_duel(heroes=(me.hero, make_hero()))
    assert "is in a fight" in me.post("/arena/quick/", {"format": format_id("Arena")}).text
    assert not Seeker.objects.exists()


def test_a_crowd_that_looks_all_at_once_is_paired_off_exactly(committed):
    crowd = [seeker(duel_format="Classic") for _ in range(6)]
    for _ in range(6):
        # Each has two tabs.
        results = together(*(lambda h=h: quick_match.look(h.player) for h in crowd * 2))
        assert not [result for result in results if isinstance(result, Exception)]
        if all(codes := fights(*crowd)):
            break
    assert sorted(map(codes.count, codes)) == [2] * 6
    assert not Seeker.objects.filter(hero__in=crowd).exists()


def test_whoever_cancels_as_a_foe_arrives_is_either_out_or_told_of_the_duel(committed, arrive):
    for _ in range(4):
        other, me = seeker(duel_format="Epic"), arrive()
        quick_match.enter(me.hero, format_id("Epic"))
        left, _ = together(lambda c=me: c.post("/arena/quick/leave/"), lambda h=other: look(h))
        mine, theirs = fights(me.hero, other)
        assert mine == theirs
        assert left.url == (f"/battles/{mine}/" if mine else "/arena/")
        quick_match.leave(other.player)


def test_a_search_ends_when_the_host_retires_its_format(db):
    hero = seeker()
    assert quick_match.look(hero.player)
    Format.objects.filter(name="Arena").update(retired=True)
    assert quick_match.look(hero.player) is None
