"""A timed arena pairs whoever is free, until its time is up."""

import pytest

from battles import timekeeper
from battles.live import heartbeat
from battles.match import load_by_code
from battles.nights import actions, director
from battles.nights.state import State
from dragons.rules.combat.fight import TIMEOUT, Outcome
from dragons.rules.nights.timed import Tally
from dragons.rules.refusal import Refused
from tests.battles.offline import finish, play
from tests.factories import make_hero


def test_the_free_are_paired_at_once_and_not_with_their_last_foe(evening):
    night = evening("timed", 4).start()
    first, second = night.fighting()
    night.win(first.one.player)
    assert night.fighting() == [second]
    night.win(second.two.player)
    assert night.foe(first.one.player) == second.two.player
    assert night.foe(first.two.player) == second.one.player


def test_players_come_late_pause_go_away_and_leave(evening):
    night = evening("timed").start()
    host, guest = night.players
    late = night.come(make_hero().player)
    actions.set_status(night.code, guest, "paused")
    night.away(host)
    night.win(guest)
    assert not night.fighting()
    actions.set_status(night.code, guest, "")
    assert night.foe(guest) == late
    actions.set_status(night.code, guest, "left")
    assert Tally(*night.entrant(late).tally).points == 2
    night.come(guest)
    assert Tally(*night.entrant(guest).tally).points == 2


def test_whoever_lets_their_clock_run_out_is_paused(evening):
    night = evening("timed").start()
    [bout] = night.fighting()
    play(match := load_by_code(bout.battle), 0, TIMEOUT)
    finish(match)
    director.advance(night.code)
    assert night.entrant(bout.two.player).status == "paused"
    assert not night.fighting()


def test_the_last_battle_counts_and_streaks_decide(evening):
    night = evening("timed").start()
    host, guest = night.players
    for winner in (host, guest, host):
        night.win(winner)
    night.finish(night.fighting()[0], Outcome("abandoned"))
    night.finish(night.fighting()[0], Outcome("draw"))
    night.win(guest)
    evening.wait(10 * 60)
    with pytest.raises(Refused, match="takes no one new"):
        night.come(make_hero().player)
    night.win(guest)
    assert [Tally(*night.entrant(each).tally).points for each in night.players] == [5, 8]
    assert night.places() == [2, 1]


def test_an_outage_is_given_back_once_however_many_processes_notice_it(evening):
    night = evening("timed").start()
    heartbeat.beat(last := timekeeper.now())
    before = night.night.until
    heartbeat.beat(last + 300)
    director.make_up_for(last, last + 301)
    assert night.night.until == pytest.approx(before + 300, abs=0.01)


def test_a_result_that_two_processes_find_at_once_counts_once(evening, monkeypatch):
    night, claim = evening("timed").start(), State.claim

    def overtaken(state):
        monkeypatch.setattr(State, "claim", claim)
        director.advance(night.code)
        actions.set_status(night.code, night.host, "paused")
        night.win(night.host)
        return claim(state)

    monkeypatch.setattr(State, "claim", overtaken)
    night.win(night.host)
    assert Tally(*night.entrant(night.host).tally).wins == night.night.bouts.count() == 2
