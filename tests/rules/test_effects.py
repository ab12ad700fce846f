"""Rules that are made of statuses and effects alone."""

import pytest
from msgspec.structs import replace

from dragons.rules.ai import choose
from dragons.rules.ai.practice import hardest_hit
from dragons.rules.ai.worth import advantage
from dragons.rules.combat import effect_checks, engine, words
from dragons.rules.combat.events import killer_of
from dragons.rules.combat.fight import WAIT, Pick, Rules, legal_moves, obstacles
from dragons.rules.combat.tactics import intent
from dragons.rules.dice import QuickDice
from dragons.rules.effects import Effect, sourced
from dragons.rules.moves import FLEE, Move
from dragons.rules.simulate.careful_fights import careful_pick
from tests.rules.factories import (
    BLEED,
    GUARD,
    MEND,
    SLASH,
    SMASH,
    Skirmish,
    ann,
    bob,
    fighter,
    health_over,
    leech,
    preview,
    status,
    thorns,
)

POISON = status("poison", "poisoned", rounds=3, stacks=3, damage=10)
STUN = status("stun", "stunned", rounds=1, stuns=True, immunity=2)
BARRIER = status("barrier", "shielded", rounds=3, absorbs=100)
RENEW = Effect("renew", "round_end", "heal", 5, "health")
REGENERATION = status("regeneration", "regenerating", effects=(RENEW,))
POISE = status("poise", "poised", rounds=3, dealt=50)
POISE = replace(
    POISE, effects=(Effect("spend", "hit", "remove", status=POISE, condition="strike"),)
)

STING = replace(SLASH, name="sting", status=POISON)
BASH = replace(SLASH, name="bash", status=STUN)
WARD = Move("ward", "heal", effects=(Effect("ward", "use", "give", 30, "power", BARRIER),))
BALM = Move("balm", "heal", effects=(Effect("balm", "use", "give", status=REGENERATION),))
THRICE = Effect("thrice", "use", "repeat", 2, target="foe")
FLURRY = Move("flurry", power=10, effects=(THRICE,))
COUNTER = Effect("counter", "block", "give", status=POISE, source="Buckler")
CRITICAL = Effect("critical", "attack", "boost", 100, chance=25)


def test_poison_stacks_up_to_its_limit_and_runs_out_together():
    skirmish = Skirmish(ann(STING), bob(SLASH, health=200))
    lost = [20, 20 + 4, 20 + 6, 20 + 6, 6, 6, 6, 0]
    expected = [200 - sum(lost[: n + 1]) for n in range(8)]
    assert health_over(skirmish, *[(STING, None)] * 4, *[(None, None)] * 4) == expected


def test_each_stack_of_a_status_counts():
    taunt = Move("taunt", power=10, status=status("doubt", "doubting", stacks=3, taken=50))
    assert health_over(Skirmish(ann(taunt), bob(SLASH)), *[(taunt, None)] * 3) == [90, 75, 55]


def test_a_stun_costs_one_turn_and_cannot_be_chained():
    skirmish, turns = Skirmish(ann(BASH), bob(SLASH, health=999, tactic="brute")), []
    for _ in range(7):
        turns.append(obstacles(skirmish.fight, 1)[0])
        log = skirmish.play(BASH, intent(skirmish.fight, 1, QuickDice(0)))
        if turns[-1]:
            assert log[-2:] == ["Bob shrugs off the stun", "Bob is stunned, and cannot act"]
    assert turns == ["", "stunned", "", "", "", "stunned", ""]


def test_the_stunned_lose_what_they_wound_up():
    skirmish = Skirmish(ann(BASH), bob(SMASH, tactic="brute"))
    skirmish.play(BASH, SMASH)
    assert (
        legal_moves(skirmish.fight, 1) == [intent(skirmish.fight, 1, QuickDice(0)).move] == [WAIT]
    )


def test_a_barrier_absorbs_its_strength_and_then_ends():
    skirmish = Skirmish(ann(SLASH, speed=1), bob(WARD))
    assert skirmish.play(SLASH, WARD)[-2:] == [
        "Bob's barrier absorbs 20 damage",
        "Hits Bob and caused 0 damage",
    ]
    assert health_over(skirmish, (SLASH, None), (SLASH, None)) == [90, 70]


def test_regeneration_heals_while_it_lasts_and_bleeding_weakens_it():
    skirmish = Skirmish(ann(cut := replace(SLASH, power=1, status=BLEED)), bob(BALM, wounded_to=50))
    assert health_over(skirmish, (None, BALM), *[(None, None)] * 3) == [55, 60, 65, 65]
    assert "Bob recovers 3 health" in skirmish.play(cut, BALM)


def test_bleeding_does_not_weaken_stolen_life():
    cut = replace(SLASH, status=BLEED)
    skirmish = Skirmish(ann(cut), bob(SLASH, effects=(leech(50),)))
    assert "Bob recovers 10 health" in skirmish.play(cut, SLASH)


def test_a_move_hits_three_times_and_each_hit_may_miss():
    wild = replace(FLURRY, accuracy=50)
    skirmish = Skirmish(ann(FLURRY, wild), bob(SLASH))
    assert skirmish.play(FLURRY, None).count("Hits Bob and caused 10 damage") == 3
    assert words.move_gist(FLURRY).format(10) == "10 damage\xa0×3 · 100% hit"
    skirmish.play(wild, None, rolls=[51, 1, 51])
    assert skirmish.health[1] == 60


def test_when_you_block_your_next_strike_is_stronger():
    skirmish = Skirmish(ann(GUARD, SLASH, effects=(COUNTER,)), bob(SLASH))
    skirmish.play(GUARD, None)
    assert preview(skirmish.fight, 0, 1).amounts == ((1, 20, 20),)
    assert skirmish.play(GUARD, SLASH)[-2:] == ["Ann's Buckler takes effect", "Ann is poised"]
    assert preview(skirmish.fight, 0, 1).amounts == ((1, 30, 30),)
    assert health_over(skirmish, (SLASH, None), (SLASH, None)) == [62, 42]


def test_when_a_bleeding_foe_falls_the_others_bleed():
    spread = Effect("spread", "foe_falls", "give", 100, "share", BLEED, "foes", "foe_has", 0, BLEED)
    cut = replace(SLASH, status=BLEED)
    pack = (
        fighter(n, SLASH, side=1, health=h, speed=-h) for n, h in (("A", 9), ("B", 30), ("C", 99))
    )
    skirmish = Skirmish(ann(cut, effects=(spread,)), *pack)
    assert "C is bleeding" not in skirmish.play((cut, 1), None, None, None)
    skirmish.play((cut, 2), None, None, None)
    assert skirmish.play((cut, 2), None, None, None)[2:4] == ["B falls", "C is bleeding"]


def test_a_status_can_spread_itself():
    plague = status("plague", "plagued", taken=10)
    spreads = Effect("spreads", "fall", "give", status=plague, target="allies")
    touch = replace(SLASH, status=replace(plague, effects=(spreads,)))
    skirmish = Skirmish(ann(touch), bob(SLASH, health=30), fighter("Cy", SLASH, side=1, speed=1))
    health_over(skirmish, *[((touch, 1), None, None)] * 2)
    assert [active.status for active in skirmish.fight.states[2].statuses] == [touch.status]


def test_what_acts_at_the_start_counts_on_the_first_buttons_and_is_told_in_the_first_round():
    skirmish = Skirmish(ann(SLASH, effects=(replace(COUNTER, when="start"),)), bob(SLASH))
    assert preview(skirmish.fight, 0, 0).amounts == ((1, 30, 30),)
    assert skirmish.play(None, None)[:2] == ["Ann's Buckler takes effect", "Ann is poised"]
    assert "Ann is poised" not in skirmish.play(None, None)


@pytest.mark.parametrize(("d100", "left"), [(25, 60), (26, 80)])
def test_a_boost_that_may_come_widens_the_buttons_range(d100, left):
    skirmish = Skirmish(ann(SLASH, effects=(CRITICAL,)), bob(SLASH))
    assert preview(skirmish.fight, 0, 0).amounts == ((1, 20, 40),)
    skirmish.play(SLASH, None, rolls=[d100])
    assert skirmish.health[1] == left


def test_a_limit_counts_only_the_times_that_an_effect_did_something():
    skirmish = Skirmish(ann(SLASH), bob(SLASH, effects=(replace(RENEW, limit=2),)))
    assert health_over(skirmish, (None, None), (SLASH, None), *[(None, None)] * 2) == [
        100,
        85,
        90,
        90,
    ]


def test_effects_that_set_each_other_off_stop_at_the_longest_chain():
    echoes = [Effect(f"echo {n}", "healed", "heal", 1) for n in range(4)]
    skirmish = Skirmish(ann(SLASH), bob(MEND, health=999, wounded_to=1, effects=tuple(echoes)))
    assert health_over(skirmish, (None, MEND)) == [1 + 30 + 4 + 4 * 3 + 4 * 3 * 2]


def test_no_round_holds_more_effects_than_its_rules_allow():
    echoes = tuple(Effect(f"echo {n}", "healed", "heal", 1) for n in range(40))
    skirmish = Skirmish(ann(SLASH), bob(MEND, health=10**6, wounded_to=1, effects=echoes))
    assert health_over(skirmish, (None, MEND)) == [1 + 30 + Rules().effects_a_round]


def test_a_fight_is_played_by_the_rules_that_it_began_with():
    skirmish = Skirmish(ann(SLASH), bob(GUARD))
    skirmish.fight = engine.begin(skirmish.fight.fighters, Rules(riposte=100, rounds=1))
    skirmish.play(SLASH, GUARD)
    assert (skirmish.health, skirmish.outcome.how) == ([84, 96], "cap")


def test_a_death_by_poison_is_put_down_to_the_poisoner():
    fight, told = engine.begin((ann(SLASH, health=21), bob(STING))), []
    for move in (0, WAIT):
        fight, events = engine.play(fight, {0: Pick(WAIT), 1: Pick(move)}, QuickDice(0))
        told += events
    assert (fight.outcome.winner, killer_of(told, 0, ["Ann", "Bob"])) == (1, "Bob")


def test_a_death_by_ones_own_move_names_the_move_and_not_the_hero():
    ache = Effect(name="headache", when="use", action="damage", amount=5)
    fight = engine.begin((ann(replace(SLASH, effects=(ache,)), health=1), bob(SLASH)))
    _, events = engine.play(fight, {0: Pick(0), 1: Pick(WAIT)}, QuickDice(0))
    assert killer_of(events, 0, ["Ann", "Bob"]) == "their own headache"


@pytest.mark.parametrize(
    ("effect", "sentence"),
    [
        (
            COUNTER,
            "When you block, you are poised (deals 50% more; when it hits, if the move is a "
            "strike, it is no longer poised; lasts 3 rounds).",
        ),
        (WARD.effects[0], "After your move, you are shielded (absorbs 30 damage; lasts 3 rounds)."),
        (
            Effect("tea", "round_end", "heal", 5, condition="every", condition_number=3),
            "After every 3 rounds, you recover 5 health.",
        ),
        (THRICE, "After your move, the foe is attacked 2 more times."),
        (CRITICAL, "When you attack, there is a 25% chance that the blow deals 100% more."),
        (
            replace(thorns(25), limit=1),
            "When you are hit, if the move is melee, the foe takes damage equal to 25% of the "
            "damage taken, once a fight.",
        ),
    ],
)
def test_an_effect_reads_as_a_sentence(effect, sentence):
    assert list(effect_checks.of_effect(effect)) == []
    assert words.sentences([effect]) == [sentence]


def test_effects_share_a_sentence_only_if_they_always_act_together():
    sip, jab = Effect("sip", "hit", "heal", 5), Effect("jab", "hit", "damage", 3, target="foe")
    assert words.sentences([sip, jab, replace(jab, chance=50), replace(sip, limit=1)]) == [
        "When you hit, you recover 5 health, and the foe takes 3 damage.",
        "When you hit, there is a 50% chance that the foe takes 3 damage.",
        "When you hit, you recover 5 health, once a fight.",
    ]


def test_a_button_says_when_a_moves_effect_acts_only_if_that_is_not_as_it_is_used():
    sip = Effect("sip", "hit", "heal", 5, condition="hurt", condition_number=50)
    told = [
        words.move_traits(replace(SLASH, effects=(replace(sip, when=when),)), 10)
        for when in ("hit", "miss")
    ]
    assert told == [
        "if your health is 50% or less, you recover 5 health",
        "when you miss, if your health is 50% or less, you recover 5 health",
    ]


def test_a_door_says_when_a_monsters_rules_can_raise_its_blows():
    assert words.threat([bob(SLASH)]) + "+" == words.threat([bob(SLASH, effects=(CRITICAL,))])
    assert "+" not in words.threat([bob(SLASH, effects=(thorns(25),))])


def test_a_card_says_all_that_a_moves_status_does():
    assert words.move_facts(STING, ann().stats) == (
        "20 melee damage · 100% hit · "
        "poison (takes 2 damage each round; stacks up to 3 times; lasts 3 rounds)"
    )


def test_a_card_warns_of_a_status_that_does_not_add_up_or_starts_late():
    assert "does not stack" in words.status_rules(replace(POISON, stacks=1))
    stun = replace(POISON, stuns=True, damage=0, stacks=1, rounds=1)
    assert words.status_rules(stun) == "cannot act; lasts 1 round after this one"


def test_an_amount_that_grows_with_the_fighter_is_worded_as_it_will_be_dealt():
    spark = Effect("spark", "hit", "damage", 7, "power", target="foe")
    strong = ann(SLASH, effects=(spark,))
    strong.stats.damage["fire"] = 25
    might = strong.stats.might
    assert words.sentences([spark], might) == ["When you hit, the foe takes 18 damage."]
    assert "Bob takes 18 damage from Ann's spark" in Skirmish(strong, bob(SLASH)).play(SLASH, None)


@pytest.mark.parametrize(
    ("effect", "column"),
    [
        (replace(RENEW, target="foe"), "target"),
        (replace(RENEW, measure="share"), "measure"),
        (replace(RENEW, condition="melee"), "condition"),
        (replace(RENEW, condition="hurt"), "condition_number"),
        (replace(RENEW, amount=0), "amount"),
        (replace(RENEW, status=POISON), "status"),
        (replace(RENEW, when="fall"), "target"),
        (replace(RENEW, when="start", chance=50), "when"),
        (replace(RENEW, when="attack"), "action"),
        (replace(CRITICAL, when="hit"), "action"),
        (replace(COUNTER, status=None), "status"),
        (replace(COUNTER, status=POISON), "amount"),
        (replace(THRICE, amount=6), "amount"),
        (replace(THRICE, when="struck"), "action"),
    ],
)
def test_an_effect_that_could_not_do_what_it_says_has_a_flaw(effect, column):
    assert [found for found, _ in effect_checks.of_effect(effect)] == [column]


JAB = replace(SLASH, name="jab", power=22)
HARMLESS = replace(SLASH, status=status("glow", "glowing", healing=-10))
BLESSING = replace(SLASH, power=24, status=status("fury", "furious", dealt=100))


@pytest.mark.parametrize(
    ("move", "better"),
    [(FLURRY, True), (STING, True), (BASH, True), (HARMLESS, False), (BLESSING, False)],
)
def test_the_computer_finds_out_what_a_move_is_worth_whatever_its_number(move, better):
    fight = engine.begin((ann(JAB, move, health=200), bob(SLASH, health=200)))
    assert choose("best", fight, 0, [], 0).move == better
    fight = engine.begin((ann(JAB, move, FLEE, health=200), bob(SLASH, health=200)))
    assert careful_pick(fight, {1: Pick(0)}, can_recover=False).move == better


def test_the_hardest_hit_counts_every_hit_of_a_move():
    assert hardest_hit(engine.begin((ann(JAB, FLURRY), bob(SLASH))), 0).move == 1


def test_gear_is_worth_what_its_effects_do_for_the_heros_own_moves():
    counter = sourced([COUNTER], "Buckler")
    curse = (Effect("curse", "round_end", "damage", 5),)
    assert advantage(counter, (GUARD, SLASH)) > advantage(counter, (SLASH,)) == 1
    assert advantage(curse, (SLASH,)) < 1
