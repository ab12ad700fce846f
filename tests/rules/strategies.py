"""Any fighters that a host could make, for property tests."""

from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dragons.rules.combat import effect_checks
from dragons.rules.combat.actions import ACTIONS, MEASURES, TARGETS
from dragons.rules.combat.conditions import CONDITIONS
from dragons.rules.combat.moments import MOMENTS
from dragons.rules.effects import Effect, sourced
from dragons.rules.moves import ATTACKS, KINDS, Move
from tests.rules.factories import BLEED, BURN, CHILL, SHOCK, fighter, leech, status, thorns


def seeded(examples):
    """The same examples every time, however slowly a busy machine makes them."""
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


chances = st.sampled_from([100, 100, 70, 1])
moves = st.builds(
    Move,
    name=st.just("move"),
    stance=st.sampled_from([*ATTACKS, "guard", "heal"]),
    kind=st.sampled_from(KINDS),
    power=st.sampled_from([1, 15, 40, 90, 1000]),
    accuracy=chances,
    priority=st.integers(-1, 1),
    mana=st.sampled_from([0, 0, 4]),
    cooldown=st.integers(0, 3),
    status=st.sampled_from([None, BURN, BLEED, CHILL, SHOCK]),
    status_chance=chances,
    interrupts=st.booleans(),
    area=st.booleans(),
)


@st.composite
def fighters(draw, side, most_moves=4):
    return fighter(
        "Anyone",
        *draw(st.lists(moves, min_size=1, max_size=most_moves)),
        side=side,
        health=draw(st.sampled_from([1, 60, 150])),
        mana=draw(st.integers(0, 9)),
        speed=draw(st.integers(0, 1)),
        regain=draw(st.integers(0, 2)),
        protection=draw(st.sampled_from([0, 0.5, 1.4])),
        resistance={"fire": draw(st.sampled_from([0, -100, 100]))},
        effects=draw(st.sampled_from([(), (), (leech(30),), (thorns(100),)])),
    )


@st.composite
def melees(draw):
    sides = (st.lists(fighters(side, 3), min_size=1, max_size=4) for side in (0, 1))
    return tuple(each for side in sides for each in draw(side))


def is_legal(complaints):
    return next(complaints, None) is None


def any_effect(random, name, statuses):
    """Any action at any moment, with whatever else the catalog's checks let through."""
    while True:
        effect = Effect(
            name,
            when=random.choice([*MOMENTS]),
            action=random.choice([*ACTIONS]),
            target=random.choice([*TARGETS]),
            condition=random.choice(["", random.choice([*CONDITIONS])]),
            chance=random.choice([100, 100, 50]),
            limit=random.choice([0, 0, 0, 1]),
        )
        for _ in range(20):
            effect = replace(
                effect,
                amount=random.choice([0, -90, 2, 5, 30, 500]),
                measure=random.choice(["points", random.choice([*MEASURES])]),
                status=random.choice([None, random.choice(statuses)]),
                condition_number=random.choice([2, 60]) * ("{number}" in asks(effect)),
                condition_status=random.choice(statuses) if "{adjective}" in asks(effect) else None,
            )
            if is_legal(effect_checks.of_effect(effect)):
                return effect


def asks(effect):
    return CONDITIONS[effect.condition].words if effect.condition else ""


def any_status(random, name, earlier):
    """Its effects may name the statuses before it, and itself."""
    while True:
        numbers = {
            "stacks": 5, "damage": 40, "absorbs": 100, "dealt": random.choice([-100, 200]),
            "taken": random.choice([-100, 200]), "healing": -100, "stuns": True, "immunity": 1,
        }  # fmt: skip
        chosen = dict(random.sample(sorted(numbers.items()), random.randint(0, 3)))
        made = status(name, f"{name}ed", random.choice([1, 3, 200]), **chosen)
        count = random.randint(0, 2)
        effects = tuple(any_effect(random, f"{name}/{n}", [*earlier, made]) for n in range(count))
        if is_legal(effect_checks.of_status(made := replace(made, effects=effects))):
            return made


def any_catalog(random):
    """Statuses and effects that a host could write."""
    statuses = [BURN]
    for number in range(3):
        statuses.append(any_status(random, f"status {number}", statuses))
    return statuses, [any_effect(random, f"effect {n}", statuses) for n in range(8)]


@st.composite
def with_effects(draw, everyone):
    """These fighters, with the statuses and effects of a random catalog on them and their moves."""
    random = Random(draw(st.integers()))
    statuses, effects = any_catalog(random)

    def enchanted(move):
        move = replace(move, status=random.choice([None, *statuses]) if move.attacks else None)
        listing = replace(move, effects=tuple(random.sample(effects, random.randint(0, 2))))
        return listing if is_legal(effect_checks.of_move(listing)) else move

    def equipped(each):
        own = sourced(random.sample(effects, random.randint(0, 4)), "relic")
        stats = replace(each.stats, effects=each.stats.effects + own)
        return replace(each, stats=stats, moves=tuple(map(enchanted, each.moves)))

    return tuple(map(equipped, draw(everyone)))


def plain_or_with_effects(everyone):
    return st.one_of(everyone, with_effects(everyone), with_effects(everyone))


pairs = st.tuples(fighters(0), fighters(1))
