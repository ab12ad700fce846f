from msgspec.structs import replace

from battles.live.tips import tip
from dragons.rules.combat.engine import begin
from dragons.rules.combat.fight import Pick, obstacles
from dragons.rules.moves import Move
from tests.rules.factories import FEINT, GUARD, SLASH, ann, bob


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
