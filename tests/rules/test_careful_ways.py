"""The careful player judges doors and events by what would come of them."""

import pytest
from msgspec.structs import replace

from dragons.rules.content import Choice
from dragons.rules.dungeon.rooms import Room
from dragons.rules.simulate.careful import Careful
from dragons.rules.simulate.careful_worth import gains
from tests.factories import named


def warrior(catalog, **pacing):
    catalog = replace(catalog, pacing=replace(catalog.pacing, **pacing))
    return Careful(named(catalog.classes, "Warrior"), catalog, "seed")


@pytest.mark.parametrize(("might", "taken"), [(10, "elite"), (2000, "treasure")])
def test_an_elite_is_fought_for_its_relic_unless_it_would_win(catalog, might, taken):
    run, slime = warrior(catalog, elite_might=might), named(catalog.monsters, "Pickled Slime")
    # Both lanes lead to the same rooms.
    assert run.door([Room(9, 0, "treasure"), Room(9, 1, "elite", (slime,))]).kind == taken


@pytest.mark.parametrize(("health", "taken"), [(1, "shrine"), (91, "treasure")])
def test_a_shrine_is_worth_more_to_the_wounded(catalog, health, taken):
    run = warrior(catalog, might_growth=0, health_growth=0)
    run.hero = replace(run.hero, health=health, items=run.hero.worn)
    assert run.door([Room(9, 0, "treasure"), Room(9, 1, "shrine")]).kind == taken


def test_an_events_relic_is_worth_what_it_does(catalog):
    run, brolly = warrior(catalog), named(catalog.relics, "Paper Umbrella")
    relics = brolly, replace(brolly, effects=()), named(catalog.relics, "Glass Jaw")
    choices = [Choice(name="Take it", relic=relic) for relic in relics]
    useful, idle, cursed = gains(run.catalog, 5, run.hero, choices)
    assert useful > idle == 0 > cursed
