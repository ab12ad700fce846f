import pytest

from battles.live.parts import html
from battles.live.screen import Screen
from battles.match import Match
from battles.models import Battle
from battles.records import Seat, Setup
from dragons.rules.combat.fight import Pick
from dragons.rules.content import Look
from dragons.rules.moves import Move
from tests.rules.factories import BLEED, GUARD, SLASH, ann, bob, fighter

pytestmark = pytest.mark.django_db


def pack_fight(hero, *foes):
    setup = Setup(
        seats=(Seat("Ann", 1), *(Seat() for _ in foes)),
        fighters=(hero, *foes),
        scene=Look("x"),
        place="Here",
    )
    return Match(Battle.objects.create(kind="delve", setup="", seed="s", started=0), setup)


def part(match, name):
    return html(Screen(match).draw([0])[0].parts[name])


def test_a_tag_names_the_status_that_a_blow_leaves_and_the_ally_whom_a_guard_covers():
    biter = fighter("Cy", Move("bite", status=BLEED), side=1, wounded_to=5, tactic="brute")
    match = pack_fight(ann(SLASH), bob(GUARD, tactic="brute"), biter)
    assert match.intents()[1] == Pick(0, 2)
    assert "<bdi>Cy</bdi>" in part(match, "flag-1")
    assert "bleed" in part(match, "flag-2")
