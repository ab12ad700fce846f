"""A battle stores no one's name."""

from battles.models import Battle
from dragons.heroes.models import Hero, Player
from tests.battles.offline import play_out
from tests.factories import make_duel, make_hero, make_raid, visit_as
from tests.live import fresh_name
from tests.world.delving import Delver
from world import daily


def everything_about(client, match, witness):
    path = match.battle.get_absolute_url()
    paths = (path, f"{path}replay/", f"{path}dice/", f"/players/{witness.player_id}/")
    client.force_login(witness.player)
    return "".join(client.get(each).text for each in paths)


def test_a_new_name_or_a_deletion_reaches_every_list_and_replay(db, client):
    rude, witness = (
        make_hero("Rudeling", player=Player.objects.create_user("Rudeness")),
        make_hero(),
    )
    matches = []
    for start in (lambda: make_duel(heroes=(rude, witness)), lambda: make_raid(rude, witness)):
        play_out(match := start())
        matches.append(match)
    for battle in Battle.objects.values():
        assert "Rude" not in str(battle)
    Player.objects.filter(pk=rude.player_id).update(name="Polite")
    Hero.objects.filter(pk=rude.pk).update(name="Gentle")
    for match in matches:
        shown = everything_about(client, match, witness)
        assert ("Rude" in shown, "Polite" in shown, "Gentle uses" in shown) == (False, True, True)
    Player.objects.filter(pk=rude.player_id).delete()
    for match in matches:
        shown = everything_about(client, match, witness)
        assert ("Polite" in shown, "Gentle" in shown, "A former player" in shown) == (
            False,
            False,
            True,
        )


def test_a_dailys_hero_follows_their_players_name(db):
    me = Delver(daily.start(make_hero().player).hero)
    me.open(me.approach(lambda room: room.enemies))
    me.player.name = "Polite"
    me.player.save()
    assert me.match().names[0] == me.hero.name == "Polite"


def test_a_new_name_reaches_the_last_rounds_of_a_grave(db):
    me = Delver(make_hero("Rudeling"))
    me.descend_to(29)
    me.set(health=1)
    me.walk()
    me.set(name="Gentle")
    assert "Gentle" in me.page().partition('id="last-title"')[2].partition("</section>")[0]
    assert "Rude" not in me.page()


def test_a_name_changed_in_mid_duel_leaves_the_foes_screen(live_duel, server):
    duel, name = live_duel(), fresh_name("Polite")
    Player.objects.filter(pk=duel.heroes[1].player_id).update(name=name)
    visit_as(server, Player.objects.get(name=name)).post("/sign-out/", sure="")
    assert f"challenges {name} to a battle" in duel.one.expect(name)


def test_two_heroes_of_one_name_are_told_apart_in_the_log_and_the_result(db, client):
    match = make_duel(heroes=(make_hero(), make_hero()))
    winner = match.setup.seats[play_out(match).outcome.winner].name
    page = client.get(match.battle.get_absolute_url()).text
    assert all(f"Kratos ({seat.name}) uses" in page for seat in match.setup.seats)
    assert f"Kratos ({winner}) WINS!" in page
    assert f"Won by <bdi>Kratos ({winner})</bdi>" in page
