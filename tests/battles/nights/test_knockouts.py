"""A knockout goes on by itself, whoever fails to come."""

import pytest

from battles import finisher, timekeeper
from battles.live import heartbeat
from battles.match import FIRST_ROUND_CLOCKS, REST_SECONDS, load_by_code
from battles.models import Battle, Standing
from battles.models.night import NO_SHOW_SECONDS
from battles.modes import spars
from battles.nights import actions, director
from dragons.catalog.models import Format, Kit, Revision
from dragons.heroes import deleting
from dragons.heroes.models import Hero
from dragons.rules.combat.fight import TIMEOUT, Outcome
from tests.battles.offline import finish, play
from tests.factories import make_duel, make_hero


def test_a_bouts_clock_does_not_run_while_the_last_ending_is_shown(evening):
    night = evening("knockout", 2, clock=15).start()
    match = load_by_code(night.bout(night.host).battle)
    assert match.deadline() - match.began == pytest.approx(REST_SECONDS + FIRST_ROUND_CLOCKS * 15)


def test_five_players_fight_four_unrated_battles_on_the_nights_clock(evening):
    night = evening(size=5, clock=15).start()
    assert len(night.fighting()) == 2  # Two who had byes need not wait for the first round.
    while bouts := night.fighting():
        night.win(bouts[0].one.player)
    assert sorted(night.places()) == [1, 2, 3, 3, 5]
    assert list(Battle.objects.values_list("clock", "finished")) == [(15, True)] * 4
    assert not Standing.objects.exists()


def test_a_knockout_that_is_ended_early_places_the_unbeaten_above_the_beaten(evening):
    night = evening(size=8).start()
    first, second, third, slow = sorted(night.fighting(), key=lambda bout: bout.number)
    for bout in (first, second, first, third):
        night.win(bout.one.player)
    actions.set_status(night.code, third.one.player, "left")
    actions.end(night.code, night.host)
    order = first.one, slow.one, slow.two, second.one, third.one, first.two
    assert [night.entrant(each.player).place for each in order] == [1, 2, 2, 4, 4, 6]


def test_a_best_of_three_needs_two_wins(evening):
    night = evening(games=3).start()
    first, second = night.players
    for winner in (first, second):
        night.win(winner)
    assert night.bout(first).wins == [1, 1]
    night.win(second)
    assert night.places() == [2, 1]
    assert len(night.night.bouts.get().fought) == 3


def test_a_drawn_or_abandoned_battle_is_fought_again(evening):
    night = evening().start()
    for outcome in (Outcome("draw"), Outcome("abandoned")):
        night.finish(night.fighting()[0], outcome)
    assert len(night.fighting()[0].fought) == 2


def test_whoever_is_away_or_in_another_fight_is_waited_for_and_then_out(evening):
    for hinder in ("away", "busy"):
        night = evening()
        guest = night.players[1]
        if hinder == "away":
            night.away(guest)
        else:
            make_duel(heroes=[guest.hero, make_hero()])
        night.start()
        evening.wait(NO_SHOW_SECONDS - 5)
        assert night.bout(guest).battle == ""
        evening.wait(5)
        assert night.places() == [1, 2]


@pytest.mark.parametrize("kind", ["knockout", "timed"])
def test_a_first_fight_gives_way_to_the_match_of_one_who_is_in_the_room(evening, kind):
    night = evening(kind)
    first_fights = [spars.start_spar(player.hero_id).battle.code for player in night.players]
    night.away(night.players[1])
    night.start()
    assert [load_by_code(code).battle.finished for code in first_fights] == [True, False]
    night.come(night.players[1])
    evening.wait(1)
    assert night.bout(night.host).battle
    assert {load_by_code(code).record.outcome.how for code in first_fights} == {"abandoned"}


def test_whoever_comes_in_time_fights_though_the_host_has_gone(evening):
    night = evening(size=4)
    night.away(*night.players[:2])
    night.start()
    night.come(night.players[1])
    for _ in range(3):
        evening.wait(NO_SHOW_SECONDS)
        for bout in night.fighting():
            night.win(bout.one.player)
    assert night.night.ended
    assert night.places()[0] == 3
    assert Battle.objects.count() == 2


def test_no_one_is_out_while_the_whole_room_is_cut_off_nor_by_an_outage(evening):
    night = evening()
    night.away(*night.players)
    night.start()
    evening.wait(10 * NO_SHOW_SECONDS)
    night.come(night.host)
    heartbeat.beat(timekeeper.now())
    evening.waited += 10 * NO_SHOW_SECONDS
    heartbeat.beat(timekeeper.now())
    evening.wait(NO_SHOW_SECONDS - 5)
    assert not night.night.ended


def test_whoever_lets_the_first_clock_run_out_loses(evening):
    night = evening().start()
    [bout] = night.fighting()
    match = load_by_code(bout.battle)
    play(match, TIMEOUT, 0)
    assert finish(match).outcome == Outcome("timeout", 1)
    director.advance(night.code)
    assert night.entrant(bout.two.player).place == 1


def test_no_one_waits_for_a_player_who_leaves_or_is_removed_banned_or_deleted(evening):
    night = evening(size=8).start()
    pairs = [(bout.one.player, bout.two.player) for bout in night.fighting()]
    going, staying = zip(
        *(sorted(p, key=lambda each: each == night.host) for p in pairs), strict=True
    )
    actions.set_status(night.code, going[0], "left")
    actions.remove(night.code, night.host, night.entrant(going[1]).pk)
    going[2].is_active = False
    going[2].save()
    deleting.delete(going[3])
    director.advance(night.code)
    assert {p.player for bout in night.fighting() for p in (bout.one, bout.two)} == set(staying)
    actions.end(night.code, night.host)
    assert [night.entrant(player).place for player in going[:3]] == [5, None, None]
    assert not Hero.objects.exclude(battle_code="").exists()


def test_the_host_calls_a_match_even_as_its_next_game_begins(evening):
    night = evening(games=3).start()
    [bout] = night.fighting()
    finisher.cut_short(bout.battle, Outcome("surrender", 0))
    actions.call(night.code, night.host, bout.number, bout.two_id)
    assert night.entrant(bout.two.player).place == 1
    assert list(Battle.objects.values_list("finished", flat=True)) == [True, True]


def test_a_banned_hosts_night_passes_to_the_first_guest(evening):
    night = evening(size=3)
    night.host.is_active = False
    night.host.save()
    actions.start(night.code, night.players[1])
    assert len(night.night.draw) == 2


@pytest.mark.parametrize("table", [Format, Kit])
def test_a_night_whose_format_is_taken_away_ends_once_its_battles_have(evening, table):
    night = evening(size=4).start()
    table.objects.update(retired=True)
    Revision.bump()
    for bout in night.fighting():
        assert not night.night.ended
        night.win(bout.one.player)
    assert sorted(night.places()) == [1, 1, 3, 3]


def test_a_night_that_cannot_go_on_stops_no_other_and_its_host_can_end_it(evening, caplog):
    broken, sound = evening().start(), evening().start()
    for night in (broken, sound):
        finisher.cut_short(night.fighting()[0].battle, Outcome("surrender", 0))
    Battle.objects.filter(code=broken.fighting()[0].battle).update(record="{")
    evening.wait(1)
    assert sound.night.ended
    assert "cannot go on" in caplog.text
    actions.end(broken.code, broken.host)
    assert broken.night.ended
