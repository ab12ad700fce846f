import csv
import io
import shutil
import sqlite3
from contextlib import closing

import pytest

from dragons.catalog import snapshot, soundness
from dragons.catalog.draft import Draft
from dragons.catalog.models import Delivery, Format, Monster, Move, Region
from dragons.workshop import shipping
from dragons.workshop.sheets import gathering, importing
from tests.hosting.hosts import Host
from tests.stored.reading import FIRST, unpack

pytestmark = pytest.mark.django_db


@pytest.fixture
def release(tmp_path):
    """A copy of the shipped files, for a test to make into a later release's."""
    return shutil.copytree(shipping.SHIPPED, tmp_path / "release")


def reship(release, table, name, **cells):
    for path in release.glob(f"*/{table}.csv"):
        rows = list(csv.DictReader(io.StringIO(path.read_text())))
        if row := next((row for row in rows if row["name"] == name), None):
            row |= cells
            with path.open("w", newline="") as file:
                writer = csv.DictWriter(file, list(row))
                writer.writeheader()
                writer.writerows(rows)


@pytest.fixture
def upgrade(release):
    """Deliver the release, with a further pack of these tables."""

    def deliver(**tables):
        (release / "later").mkdir(exist_ok=True)
        for name, text in tables.items():
            (release / "later" / f"{name}.csv").write_text(text)
        shipping.deliver(release, (*shipping.PACKS, "later"))

    return deliver


def numbers(name, *columns):
    return Move.objects.values_list(*columns).get(name=name)


def monster(name):
    return snapshot.current().monsters[Monster.objects.get(name=name).pk]


def test_the_shipped_catalog_has_no_flaw():
    assert [str(flaw) for flaw in soundness.flaws(Draft())] == []


def test_the_shipped_files_would_import_as_a_hosts_own_and_change_nothing():
    files = ((p.name, io.BytesIO(p.read_bytes())) for p in shipping.SHIPPED.glob("*/*.csv"))
    sheets = gathering.read_all(files)
    assert not any(sheet.ignored for sheet in sheets)
    assert importing.apply(sheets).changes == []


def test_a_start_with_nothing_new_costs_one_query(django_assert_num_queries):
    with django_assert_num_queries(1):
        shipping.deliver()


def test_an_upgrade_adds_new_content_and_leaves_the_hosts_work_alone(upgrade):
    Move.objects.filter(name="byte").update(name="chomp", power=9)
    Move.objects.filter(name="smoky cough").update(retired=True)
    Move.objects.create(name="nibble", power=2)
    Format.objects.get(name="Epic").delete()
    upgrade(
        moves="name,power\nnibble,77\n",
        monsters="name,art,hp,speed,moves\nNewt,dragon,9,9,byte; nibble; smoky cough\n",
    )
    assert [(m.name, m.power) for m in monster("Newt").moves] == [("chomp", 9), ("nibble", 2)]
    assert not Move.objects.filter(name="byte").exists()
    assert not Format.objects.filter(name="Epic").exists()


def test_a_list_follows_the_release_and_one_that_the_host_edited_gains_only_what_is_new(
    release, upgrade
):
    plain, edited = Region.objects.all()[:2]
    edited.monster_slots.first().delete()
    before = [slot.monster.name for slot in edited.monster_slots.all()]
    Monster.objects.filter(name="Inkblot").update(name="Smudge")
    for region in (plain, edited):
        reship(release, "regions", region.name, monsters="Newt; Inkblot")
    upgrade(monsters="name,art,hp,speed,moves\nNewt,dragon,9,9,byte\n")
    assert [slot.monster.name for slot in plain.monster_slots.all()] == ["Newt", "Smudge"]
    assert [slot.monster.name for slot in edited.monster_slots.all()] == [*before, "Newt"]


def test_a_cell_that_the_host_never_edited_follows_each_release_and_an_edited_one_stays(
    release, upgrade
):
    Move.objects.filter(name="byte").update(name="chomp", power=9)
    for accuracy in (80, 70):
        reship(release, "moves", "byte", power=accuracy, accuracy=accuracy)
        upgrade()
        assert numbers("chomp", "power", "accuracy") == (9, accuracy)
    assert monster("Drogon").moves[0].accuracy == 70


def test_a_release_may_add_columns_and_tables_and_drop_them(release, upgrade):
    for delivery in Delivery.objects.filter(table="moves"):
        del delivery.cells["mana"]  # As if the last release had no such column.
        delivery.cells["dropped"] = "7"
        delivery.save()
    Delivery.objects.create(table="dropped", name="row", row_id=1, cells={"name": "row"})
    Delivery.objects.filter(table="formats").delete()
    Format.objects.all().delete()
    Move.objects.filter(name="gnaw").update(mana=2)
    for name in ("byte", "gnaw"):
        reship(release, "moves", name, mana=5)
    upgrade()
    assert (numbers("byte", "mana"), numbers("gnaw", "mana")) == ((5,), (2,))
    assert Format.objects.filter(name="Epic").exists()


def test_a_value_that_clashes_with_the_hosts_edit_waits_for_a_release_in_which_it_fits(
    release, upgrade, caplog
):
    Move.objects.filter(name="byte").update(stance="guard")
    reship(release, "moves", "byte", power=95, priority=3)
    upgrade()
    assert numbers("byte", "power", "priority") == (4, 3)
    assert "blocks 90% at most" in caplog.text
    reship(release, "moves", "byte", power=60)
    upgrade()
    assert numbers("byte", "power") == (60,)


@pytest.mark.slow
def test_a_world_of_the_first_release_follows_too_and_gets_its_pacing_back(release, tmp_path):
    host, backup = Host(tmp_path), unpack(FIRST, tmp_path / "old.sqlite3")
    with closing(sqlite3.connect(backup)) as old, old:
        old.execute("DELETE FROM catalog_pacing")
    host.run("restore", backup)
    reship(release, "moves", "sword attack", power=45, accuracy=95)  # Its host made the power 41.
    reship(release, "monsters", "Snivel", hp=77)  # And retired this.
    host.run("migrate")
    host.python(
        "import pathlib; from dragons.workshop import shipping\n"
        f"shipping.deliver(pathlib.Path({str(release)!r}))"
    )
    sword = "SELECT power, accuracy FROM catalog_move WHERE name = 'sword attack'"
    assert host.sql(sword) == [(41, 95)]
    assert host.sql("SELECT hp, retired FROM catalog_monster WHERE name = 'Snivel'") == [(77, 1)]
    assert host.sql("SELECT name FROM catalog_pacing") == [("Standard",)]


def test_new_content_that_the_host_has_undermined_does_not_stop_the_server(upgrade, caplog):
    Move.objects.filter(name="byte").update(retired=True)
    upgrade(monsters="name,art,hp,speed,moves\nNewt,dragon,9,9,byte\nEft,dragon,9,9,gone\n")
    assert monster("Newt").retired
    assert not Monster.objects.filter(name="Eft").exists()
    assert "Newt" in caplog.text
    assert "gone" in caplog.text
