import io
import shutil

import pytest

from dragons.catalog import shipping, snapshot, soundness
from dragons.catalog.models import Format, Monster, Move, Region
from dragons.catalog.sheets import importing, reading

pytestmark = pytest.mark.django_db


@pytest.fixture
def upgrade(tmp_path):
    """Deliver today's packs with a further one of these tables."""

    def deliver(**tables):
        shutil.copytree(shipping.SHIPPED, tmp_path, dirs_exist_ok=True)
        (tmp_path / "later").mkdir(exist_ok=True)
        for name, text in tables.items():
            (tmp_path / "later" / f"{name}.csv").write_text(text)
        shipping.deliver(tmp_path, (*shipping.PACKS, "later"))

    return deliver


def monster(name):
    return snapshot.current().monsters[Monster.objects.get(name=name).pk]


def test_the_shipped_catalog_has_no_flaw():
    assert [str(flaw) for flaw in soundness.row_flaws(snapshot.current())] == []


def test_the_shipped_files_would_import_as_a_hosts_own_and_change_nothing():
    files = ((p.name, io.BytesIO(p.read_bytes())) for p in shipping.SHIPPED.glob("*/*.csv"))
    sheets = reading.read_all(files)
    assert not any(sheet.ignored for sheet in sheets)
    assert importing.apply(sheets) == []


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


def test_a_new_monster_moves_into_the_old_region_that_lists_it(upgrade):
    region = Region.objects.first()
    before = [slot.monster.name for slot in region.monster_slots.all()]
    upgrade(
        monsters="name,art,hp,speed,moves\nNewt,dragon,9,9,byte\n",
        regions=f'name,monsters\n"{region}",Newt\n',
    )
    assert [slot.monster.name for slot in region.monster_slots.all()] == [*before, "Newt"]


def test_new_content_that_the_host_has_undermined_does_not_stop_the_server(upgrade, caplog):
    Move.objects.filter(name="byte").update(retired=True)
    upgrade(monsters="name,art,hp,speed,moves\nNewt,dragon,9,9,byte\nEft,dragon,9,9,gone\n")
    assert monster("Newt").retired
    assert not Monster.objects.filter(name="Eft").exists()
    assert "Newt" in caplog.text
    assert "gone" in caplog.text
