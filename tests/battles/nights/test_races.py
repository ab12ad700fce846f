"""A race gives everyone one hero and one dungeon, and stops them all at its time."""

import pytest

from battles.match import load_by_code
from battles.modes import delves, spars
from battles.nights import actions, pages
from dragons.catalog import snapshot
from dragons.heroes.models import Hero
from dragons.rules.nights import race
from dragons.rules.refusal import Refused
from tests.battles.offline import play_out
from tests.factories import make_adventure, make_hero
from tests.world.delving import Delver
from world import fame
from world.models import Run
from world.place import Place


def run_of(night, player):
    return night.state.runs[night.entrant(player).pk]


def open_a_fight(night, player):
    run = Run.objects.get(pk=run_of(night, player).pk)
    door = next(room.door for room in Place(run, snapshot.current()).doors() if room.enemies)
    delves.open_door(player, run.pk, run.depth, door)
    return load_by_code(Hero.objects.get(pk=run.pk).battle_code)


def test_racers_and_latecomers_share_a_course_and_keep_their_own_heroes(evening):
    night = evening("race", 10).start()
    own = make_hero()
    night.come(own.player)
    runs = night.state.runs.values()
    assert len(runs) == 11
    assert len({(run.seed, run.hero.hero_class_id, run.hero.edition_id) for run in runs}) == 1
    own.player.refresh_from_db()
    assert own.player.hero == own


def test_a_racers_own_hero_may_be_busy_without_anyone_being_told_so(evening):
    night = evening("race")
    spars.start_spar(night.host.hero_id)
    night.away(night.players[1])
    assert [each.note for each in pages.NightPage(night.night).ranked] == ["", "is away"]


def test_at_its_time_every_run_stops_even_in_a_fight_and_the_deepest_wins(evening, client):
    night = evening("race", 3).start()
    idle, fighting, killer = night.players
    play_out(open_a_fight(night, killer))
    open_a_fight(night, fighting)
    evening.wait(10 * 60)
    assert night.places() == [3, 2, 1]
    assert not Hero.objects.exclude(battle_code="").exists()
    with pytest.raises(Refused, match="is dead"):
        open_a_fight(night, idle)
    assert not fame.hall(snapshot.current(), run_of(night, idle).adventure_id).exists()
    client.force_login(idle)
    assert "To the game night" in client.get(run_of(night, idle).get_absolute_url()).text


def test_a_racer_who_is_stopped_by_the_time_keeps_their_achievements(evening):
    night = evening("race").start()
    racer = Delver(run_of(night, night.host).hero)
    racer.descend_to(5)
    evening.wait(10 * 60)
    assert "Mind the Step" in racer.page()


def test_a_race_ends_early_once_no_one_is_left_in_it(evening):
    night = evening("race").start()
    actions.remove(night.code, night.host, night.entrant(night.players[1]).pk)
    assert run_of(night, night.players[1]).ended
    assert not night.night.ended
    actions.set_status(night.code, night.host, "left")
    assert night.places() == [1, None]


def test_the_first_to_beat_the_dungeon_leads_whatever_the_kills():
    first, second, deep = (
        race.score(40, 1, 100.0),
        race.score(40, 9, 100.5),
        race.score(99, 99, None),
    )
    assert first > second > deep > race.score(99, 98, None) > race.score(98, 200, None)


def test_a_race_can_be_of_a_hosts_own_adventure(evening):
    voyage = make_adventure()
    night = evening("race", 2, adventure=voyage.pk).start()
    for run in night.state.runs.values():
        route = Place(Run.objects.get(pk=run.pk), snapshot.edition(run.hero.edition_id)).route
        assert (route.region(1).name, route.last_depth) == ("Quay", 7)
