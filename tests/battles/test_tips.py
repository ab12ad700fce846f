from msgspec.structs import replace

from battles.live.tips import tip
from dragons.rules.combat.engine import begin
from dragons.rules.combat.fight import WAIT, ActiveStatus, Pick, obstacles
from dragons.rules.moves import Move
from tests.rules.factories import FEINT, GUARD, SLASH, SMASH, ann, bob, fighter, status


def test_a_hero_who_could_guard_is_warned_of_a_feint():
    def told(*moves, intent):
        fight = begin((ann(*moves), bob(FEINT, SLASH)))
        return tip(fight, 0, {1: Pick(intent)}, obstacles(fight, 0))

    assert "Do not guard" in told(SLASH, GUARD, intent=0)
    assert "Do not guard" not in told(SLASH, GUARD, intent=1) + told(SLASH, intent=0)


def test_the_answer_to_a_wind_up_is_one_that_is_ready():
    def told(*ready_at):
        fight = begin((ann(Move("kick", interrupts=True), GUARD), bob(Move("dive", "windup"))))
        me, foe = fight.states
        fight = replace(fight, states=(replace(me, ready_at=ready_at), replace(foe, wound_up=0)))
        return tip(fight, 0, {}, obstacles(fight, 0))

    assert "Interrupt it" in told(0, 0)
    assert "Guard against it" in told(2, 0)
    assert "no guard or interrupt ready" in told(2, 2)


def test_a_wind_up_that_cannot_land_is_no_threat():
    fight = begin((ann(GUARD), bob(SMASH)))
    me, foe = fight.states
    dazed = ActiveStatus(status("daze", "dazed", stuns=True), since=0, until=2)
    fight = replace(fight, states=(me, replace(foe, wound_up=0, statuses=(dazed,))))
    assert "can land" not in tip(fight, 0, {1: Pick(WAIT)}, obstacles(fight, 0))


def test_a_guard_is_told_with_whom_it_covers_and_what_it_costs():
    fight = begin((ann(SLASH), bob(SMASH), fighter("Cy", GUARD, side=1)))
    assert tip(fight, 0, {1: Pick(WAIT), 2: Pick(0, 1)}, obstacles(fight, 0)) == (
        "Bob will be guarded: a strike deals 80% less, and 40% of it comes back at you. "
        "A feint beats it."
    )


def test_blows_that_could_fell_a_hero_are_told_with_who_is_quicker():
    def told(health, speed):
        foes = bob(SLASH), fighter("Cy", SLASH, side=1, speed=speed)
        fight = begin((ann(SLASH, wounded_to=health), *foes))
        return tip(fight, 0, {1: Pick(0, 0), 2: Pick(0, 0)}, obstacles(fight, 0))

    assert "could fall" not in told(41, 70)
    assert told(40, 50) == "You could fall this round."
    first = "a foe may act before you"
    assert told(40, 60) == told(40, 70) == f"You could fall this round, and {first}."
