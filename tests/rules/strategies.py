"""Any fighters that a host could make, for property tests."""

from hypothesis import settings
from hypothesis import strategies as st

from dragons.rules.moves import ATTACKS, KINDS, Move
from tests.rules.factories import fighter


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


chances = st.sampled_from([100, 100, 70, 1])
moves = st.builds(
    Move,
    name=st.just("move"),
    effect=st.sampled_from([*ATTACKS, "guard", "heal"]),
    kind=st.sampled_from(KINDS),
    power=st.sampled_from([1, 15, 40, 90, 1000]),
    accuracy=chances,
    priority=st.integers(-1, 1),
    mana=st.sampled_from([0, 0, 4]),
    cooldown=st.integers(0, 3),
    status=st.sampled_from(["", "burn", "bleed", "chill", "shock"]),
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
        leech=draw(st.sampled_from([0, 30])),
        thorns=draw(st.sampled_from([0, 100])),
    )


@st.composite
def melees(draw):
    sides = (st.lists(fighters(side, 3), min_size=1, max_size=4) for side in (0, 1))
    return tuple(each for side in sides for each in draw(side))
