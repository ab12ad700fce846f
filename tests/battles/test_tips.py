from battles.live.tips import tip
from dragons.rules.combat.engine import begin
from dragons.rules.combat.fight import Pick
from tests.rules.factories import FEINT, GUARD, SLASH, ann, bob


def test_a_hero_who_could_guard_is_warned_of_a_feint():
    def told(*moves, intent):
        return tip(begin((ann(*moves), bob(FEINT, SLASH))), 0, {1: Pick(intent)})

    assert "Do not guard" in told(SLASH, GUARD, intent=0)
    assert "Do not guard" not in told(SLASH, GUARD, intent=1) + told(SLASH, intent=0)
