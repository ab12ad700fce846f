import pytest
from django.db import OperationalError, connection

from battles.live import chat
from benchmarks import tour
from dragons.heroes import deleting
from dragons.heroes.models import Hero, Player
from tests.battles.offline import play_out
from tests.factories import make_duel, make_hero
from tests.heroes.test_accounts import join
from tests.live import until
from world.models import Room


def failing_at(statement):
    def fail(execute, sql, *rest):
        if sql.startswith(statement):
            raise OperationalError("The disk is full.")
        return execute(sql, *rest)

    return connection.execute_wrapper(fail)


def test_a_player_deletes_their_own_account_by_typing_its_name(db, client):
    hero = make_hero()
    play_out(make_duel("Arena", (hero, make_hero())))
    client.force_login(hero.player)
    assert "Nothing was deleted" in client.post("/account/delete/", {"name": "someone"}).text
    client.post("/account/delete/", {"name": hero.player.name})
    assert not Player.objects.filter(pk=hero.player_id).exists()
    assert not Hero.objects.filter(pk=hero.pk).exists()


def test_a_guest_whose_account_could_not_be_deleted_is_still_signed_in(db, client):
    player = make_hero().player
    client.force_login(player)
    with failing_at('UPDATE "heroes_player" '):
        assert client.post("/account/delete/", {"name": player.name}).status_code == 503
    assert client.get("/hero/").status_code == 200


def test_an_account_goes_a_few_rows_at_a_time_and_is_sound_after_each_step(db, monkeypatch):
    player, _ = tour.players_pages("Testino")
    others = Hero.objects.exclude(player=player).count()
    for constant, value in (("ROWS_AT_A_TIME", 4), ("FIRST_SECONDS", 0), ("LATER_SECONDS", 0)):
        monkeypatch.setattr(deleting, constant, value)
    deleting.delete(player)
    steps = []

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        steps[-1] += context["cursor"].rowcount if sql.startswith("DELETE") else 0
        return result

    while Player.objects.filter(pk=player.pk).exists():
        steps.append(0)
        with connection.execute_wrapper(count):
            deleting.resume()
        connection.check_constraints()
    assert max(steps) == 4
    assert Hero.objects.count() == others
    assert not Room.objects.filter(run__hero__party="").exists()  # Those of a friend stay.


@pytest.mark.parametrize("table", ["battles_chatline", "heroes_player"])
def test_an_account_that_is_half_deleted_is_nowhere_to_be_seen(db, client, table):
    hero = make_hero(player=Player.objects.create_user("Paul"))
    play_out(match := make_duel("Arena", (hero, make_hero())))
    chat.say(match.conversation, hero.player_id, "Good game")
    client.force_login(hero.player)
    with failing_at(f'DELETE FROM "{table}" '):
        page = client.post("/account/delete/", {"name": "Paul"}, follow=True).text
    assert "are deleted" in page
    assert "Paul" not in page
    assert Player.objects.filter(pk=hero.player_id).exists()

    assert not chat.recent(match.conversation)
    assert client.get(f"/players/{hero.player_id}/").status_code == 404
    assert f"/players/{hero.player_id}/" not in client.get("/arena/ladder/").text
    assert join(client, "Paul").status_code == 302
    client.force_login(Player.objects.create_superuser("Host"))
    assert "Deleted" not in client.get("/admin/heroes/player/").text


def test_a_server_finishes_a_deletion_that_was_cut_short(server):
    player = make_hero().player
    with failing_at("DELETE"):
        deleting.delete(player)
    until(lambda: not Player.objects.filter(pk=player.pk).exists())
