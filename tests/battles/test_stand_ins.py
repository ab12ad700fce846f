import pytest

from battles import timekeeper
from battles.live.battle import LiveBattle
from battles.live.writer import Job, store
from battles.match import IDLE_SECONDS
from battles.modes.delves import CLOCK_SECONDS
from battles.records import Row
from dragons.rules.combat.fight import Pick, legal_moves
from tests.world.partying import approach, gather

pytestmark = pytest.mark.django_db


def log(match, at, picks):
    pk, picks = match.battle.pk, match.intents() | picks
    rows = [Row(pk, match.fight.round, s, p.move, p.target, at) for s, p in picks.items()]
    match.take(store([Job(pk, [row for row in rows if row.seat not in match.picks], print)])[0])


def test_a_partys_clock_starts_at_the_first_pick_and_is_short_for_one_who_let_it_run_out():
    party = gather(2)
    door = approach(party, lambda room: room.kind == "dragon")
    for member in party:
        member.set(experience=10**5, health=500)
        member.vote(door)
    match = party[0].match()

    def wait_for_bo(first_pick):
        assert match.deadline() is None
        log(match, first_pick, {0: Pick(0)})
        assert match.deadline() == party[0].match().deadline()  # In any other process too.
        return match.deadline() - first_pick

    assert wait_for_bo(1000) == CLOCK_SECONDS
    late = match.late_picks()
    assert list(late) == [1]
    assert late[1].move in legal_moves(match.fight, 1)
    log(match, match.deadline(), late)
    assert wait_for_bo(2000) == IDLE_SECONDS
    log(match, 2001, {1: Pick(0)})
    assert wait_for_bo(3000) == CLOCK_SECONDS


@pytest.mark.parametrize(
    ("away", "clocks", "covered"),
    [([1], 0.9, False), ([1], 1.1, True), ([], 1.9, False), ([], 2.1, True), ([0, 1], 9, False)],
)
def test_a_fallen_hero_waits_a_while_for_the_last_one_standing_and_not_for_ever(
    monkeypatch, away, clocks, covered
):
    party = gather(2)
    for member in party:
        member.vote()
    live, logged = LiveBattle(party[0].match()), []
    live.match.fight.states[0].health, live.audience.screen.away = 0, away
    monkeypatch.setattr(live, "append", lambda round_, picks: logged.extend(picks))
    monkeypatch.setattr(timekeeper, "now", lambda: live.opened + clocks * CLOCK_SECONDS)
    live.pick_for_absent()
    assert logged == [1] * covered


def test_a_fallen_hero_who_looks_in_on_another_day_does_not_have_the_fight_played_out(monkeypatch):
    party = gather(2)
    for member in party:
        member.vote()
    tomorrow = timekeeper.now() + 24 * 3600
    monkeypatch.setattr(timekeeper, "now", lambda: tomorrow)
    live, logged = LiveBattle(party[0].match()), []
    live.match.fight.states[0].health, live.audience.screen.away = 0, [1]
    monkeypatch.setattr(live, "append", lambda round_, picks: logged.extend(picks))
    live.opened -= 5 * CLOCK_SECONDS
    live.pick_for_absent()
    assert not logged
