"""What a release exported still imports, and means what it meant.

The files are a shipped catalog with a host's edits: a stronger sword attack, three moves, a
monster that lives in the first region, and a vest.
"""

import csv
import io

import pytest
from django.core.management import call_command

from dragons.catalog import snapshot
from dragons.catalog.tables import TABLES
from dragons.rules.combat import engine, tactics
from dragons.rules.combat.fight import Pick
from dragons.rules.combat.fighters import hero_fighter, monster_fighter
from dragons.rules.dice import QuickDice
from dragons.rules.heroes.sheet import new_hero
from dragons.workshop.sheets import exporting, formulas
from tests.stored.reading import FOLDER

EXPORT = FOLDER / "0.1.0-export"


@pytest.fixture(params=["folder", "catalog.xlsx"])
def imported(db, request):
    call_command("catalog", "import", EXPORT / request.param, stderr=(notes := io.StringIO()))
    assert not notes.getvalue()  # No column was ignored.


def test_every_cell_arrives(imported):
    today = exporting.grids(exporting.chosen(TABLES.values()))
    for path in (EXPORT / "folder").iterdir():
        columns, *rows = today[path.stem]
        renamed = {"effect": "stance"}
        stored = {row[0]: dict(zip(columns, map(str, row), strict=True)) for row in rows}
        for old in csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))):
            old = {
                renamed.get(column, column): formulas.restore(text) for column, text in old.items()
            }
            assert old.items() <= stored[old["name"]].items()


def test_the_hosts_monster_pricks_leeches_chills_and_rages_as_it_did(imported):
    catalog = snapshot.current()
    monster = next(iter(catalog.regions.values())).monsters[-1]
    [warrior] = [each for each in catalog.classes.values() if each.name == "Warrior"]
    fight = engine.begin((hero_fighter(new_hero("Kratos", warrior)), monster_fighter(monster, 3)))
    dice, healths = QuickDice("stored"), []
    while not fight.outcome:
        fight, _ = engine.play(fight, {0: Pick(0, 1), 1: tactics.intent(fight, 1, dice)}, dice)
        healths.append(tuple(state.health for state in fight.states))
    assert healths == [
        (79, 100),
        (73, 77),
        (63, 55),
        (47, 37),
        (31, 19),
        (27, 0),
    ]  # As 0.1.0 played it.
