from msgspec.structs import replace

from dragons.rules.combat.fight import WAIT
from dragons.rules.combat.fighters import RAGE
from dragons.rules.combat.tactics import intent
from dragons.rules.dice import QuickDice
from tests.rules.factories import FEINT, JAB, MEND, SLASH, SMASH, Skirmish, ann, bob, fighter


def intents(skirmish, rounds, answer=None):
    """The names of Bob's moves, while Ann keeps to one answer."""
    dice, names = QuickDice(1), []
    for _ in range(rounds):
        pick = intent(skirmish.fight, 1, dice)
        names.append("" if pick.move == WAIT else skirmish.fight.fighters[1].moves[pick.move].name)
        skirmish.play(answer, pick)
    return names


def test_a_cycling_monster_uses_each_move_in_turn_and_unleashes_what_it_wound_up():
    skirmish = Skirmish(ann(SLASH, health=999), bob(SLASH, SMASH, FEINT, tactic="cycle"))
    assert intents(skirmish, 5) == ["slash", "smash", "smash", "feint", "slash"]


def test_a_brute_uses_the_strongest_move_that_is_ready():
    skirmish = Skirmish(ann(SLASH), bob(JAB, replace(SLASH, cooldown=1), tactic="brute"))
    assert intents(skirmish, 3) == ["slash", "jab", "slash"]


def test_a_monster_with_nothing_ready_waits():
    skirmish = Skirmish(ann(SLASH), bob(replace(SLASH, cooldown=1), tactic="random"))
    assert intents(skirmish, 3) == ["slash", "", "slash"]


def test_a_wary_monster_heals_only_when_badly_hurt():
    skirmish = Skirmish(ann(SLASH), bob(JAB, MEND, tactic="wary"))
    assert intents(skirmish, 4, SLASH) == ["jab", "jab", "jab", "mend"]


def test_a_hunter_goes_for_the_weakest():
    skirmish = Skirmish(
        ann(SLASH), fighter("Cy", SLASH, wounded_to=30), bob(SLASH, tactic="hunter")
    )
    assert {intent(skirmish.fight, 2, QuickDice(seed)).target for seed in range(9)} == {1}


def test_at_half_health_a_monster_changes_to_its_enraged_moves():
    monster = bob(JAB, FEINT, health=80, tactic="random", effects=(RAGE,))
    skirmish = Skirmish(ann(SLASH), replace(monster, enraged_from=1))
    assert intents(skirmish, 3, SLASH) == ["jab", "jab", "feint"]
