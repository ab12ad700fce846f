"""What a release exported still imports, and means what it meant.

0.1.0's files are a shipped catalog with a host's edits: a stronger sword attack, three moves, a
monster that lives in the first region, and a vest.
"""

import csv
import io
import zipfile

import pytest
from django.core.management import call_command

from dragons.catalog import snapshot
from dragons.catalog.models import Region
from dragons.catalog.tables import TABLES
from dragons.rules.combat import engine, tactics
from dragons.rules.combat.fight import Pick
from dragons.rules.combat.fighters import hero_fighter, monster_fighter
from dragons.rules.dice import QuickDice
from dragons.rules.dungeon.route import first_region
from dragons.rules.heroes.sheet import new_hero
from dragons.workshop.sheets import exporting, formulas
from tests.factories import make_adventure
from tests.rules.dungeon.test_route import wander
from tests.stored.reading import FOLDER

EXPORT = FOLDER / "0.1.0-export"

FIRST_FILES = sorted(EXPORT.iterdir())
ZIPS = [pytest.param(path, marks=pytest.mark.slow) for path in sorted(FOLDER.glob("*/*.zip"))]


def load(path):
    call_command("catalog", "import", path, stderr=(notes := io.StringIO()))
    assert not notes.getvalue()  # No column was ignored.


def name_of(path):
    return f"{path.parent.name}/{path.name}"


@pytest.mark.parametrize("export", [*FIRST_FILES, *ZIPS], ids=name_of)
def test_every_cell_arrives(db, export):
    load(export)
    today = exporting.grids(exporting.chosen(TABLES.values()))
    folder = zipfile.Path(export) if export.suffix == ".zip" else export.with_name("folder")
    for path in (each for each in folder.iterdir() if each.is_file()):
        columns, *rows = today[path.stem]
        renamed = {"effect": "stance"}
        stored = {row[0]: dict(zip(columns, map(str, row), strict=True)) for row in rows}
        for old in csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))):
            old = {
                renamed.get(column, column): formulas.restore(text) for column, text in old.items()
            }
            assert old.items() <= stored[old["name"]].items()


@pytest.mark.parametrize("export", FIRST_FILES, ids=name_of)
def test_the_hosts_monster_pricks_leeches_chills_and_rages_as_it_did(db, export):
    load(export)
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


def test_a_hosts_own_region_in_the_old_columns_is_in_the_shipped_dungeon_and_no_other(db, tmp_path):
    voyage, sheet = make_adventure(), tmp_path / "regions.csv"
    columns = (EXPORT / "folder/regions.csv").read_text("utf-8-sig").splitlines()[0]
    own = {
        "name": "Attic",
        "art": "cellar",
        "position": 1,
        "dragon": "Inkblot",
        "monsters": "Draught",
    }
    with sheet.open("w", newline="") as file:
        writer = csv.DictWriter(file, columns.split(","))
        writer.writeheader()
        writer.writerow(own)
    Region.objects.update(position=2)
    call_command("catalog", "import", sheet, stdout=io.StringIO())
    catalog = snapshot.current()
    route, steps = wander(catalog, 0, 10)
    assert route.region(1).name == "Attic"
    assert {m.name for _, room in steps for m in room.enemies} == {"Draught", "Inkblot"}
    assert first_region(catalog.adventures[voyage.pk], catalog).name == "Quay"
