"""A running battle whose log no longer leads to what its players saw is called off."""

import pytest

from battles import finisher
from battles.match import load_by_code
from battles.models import LogRow
from dragons.rules.combat import damage
from dragons.rules.combat.fight import Outcome, Pick
from tests.battles.offline import play, play_out
from tests.factories import make_duel, make_hero, make_raid, visit_as
from tests.live import play_round
from tests.world.delving import Delver


@pytest.fixture
def change_the_rules(monkeypatch):
    force = damage.force
    return lambda: monkeypatch.setattr(damage, "force", lambda *args: force(*args) * 9 // 10)


def dungeon_fight(me):
    me.open(me.approach(lambda room: len(room.enemies) > 1))
    return me.match()


def test_fights_of_every_kind_are_called_off_at_no_cost(db, change_the_rules):
    me = Delver(strength=1, experience=1400)
    fights = make_duel("Arena"), make_raid(make_hero(), make_hero()), dungeon_fight(me)
    before = me.hero
    for match in fights:
        play(match, *(0 for _ in match.humans))
        assert not load_by_code(match.battle.code).diverged
    change_the_rules()
    for match in fights:
        record = finisher.cut_short(match.battle.code, Outcome("surrender", 0))
        assert [line.what for line in record.payout.lines] == ["rules_changed"]
        assert not match.battle.results.exists()
    assert (me.hero, me.row.battle_code, me.run.kills) == (before, "", 0)
    me.open()
    assert play_out(me.match()).rounds


def test_a_fight_that_the_change_does_not_touch_goes_on(db, change_the_rules):
    match = make_duel("Epic")
    play(match, 0)
    change_the_rules()
    assert load_by_code(match.battle.code).waiting() == [1]


@pytest.mark.parametrize(
    "rows",
    [
        [(1, 0, 99), (1, 1, 0)],  # A move that cannot be picked.
        [(1, 0, 0), (2, 0, 0)],  # A round that lacks a pick.
        [(number, seat, 0) for number in range(1, 9) for seat in (0, 1)],  # Rounds after the end.
    ],
)
def test_a_log_with_no_seals_is_called_off_if_it_cannot_have_been_played(db, rows):
    battle = make_duel().battle
    for number, seat, move in rows:
        LogRow.objects.create(battle=battle, round=number, seat=seat, move=move, target=-1, at=0)
    assert load_by_code(battle.code).diverged


def test_a_fight_never_waits_for_a_monster_that_has_no_pick(db):
    match = dungeon_fight(Delver())
    play(match, 0)
    match.battle.log.filter(seat=1).delete()
    assert load_by_code(match.battle.code).diverged


def test_a_seal_made_for_a_pick_that_lost_a_race_says_nothing(db):
    match = make_duel("Epic")
    seal = match.seal({0: Pick(1), 1: Pick(0)})
    play(match, 0, 0)
    match.battle.log.update(seal=seal)
    assert not load_by_code(match.battle.code).diverged


def test_the_server_seals_each_round(live_duel, change_the_rules):
    duel = live_duel()
    play_round(*duel.sockets)
    assert not load_by_code(duel.battle.code).diverged
    change_the_rules()
    assert load_by_code(duel.battle.code).diverged


def test_a_page_left_open_over_the_upgrade_is_redrawn_and_told_why(server, monkeypatch):
    heroes = make_hero(), make_hero()
    match = make_duel("Epic", heroes)
    with monkeypatch.context() as old_rules:
        old_rules.setattr(damage, "force", lambda *args: 7)
        for _ in range(3):
            play(match, 0, 0)
    socket = visit_as(server, heroes[0].player).socket(f"/battles/{match.battle.code}/?entries=3")
    socket.until(lambda: "rules changed during this fight" in socket.text)
    assert 'id="battle"' in socket.text
    assert "data-round" not in socket.text
