"""The kits of a 0.1.0 world become its defaults, with the host's edits."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.hosting.hosts import Host
from tests.stored.reading import FIRST, unpack

EDITS = """
UPDATE catalog_kit SET name = 'Bruiser', hp = 333 WHERE name = 'Champion';
UPDATE catalog_kitmove SET move_id = (SELECT id FROM catalog_move WHERE name = 'fireball')
    WHERE move_id = (SELECT id FROM catalog_move WHERE name = 'glacier spike');
DELETE FROM catalog_kitmove WHERE owner_id = (SELECT id FROM catalog_kit WHERE speed = 60);
DELETE FROM catalog_kit WHERE speed = 60;
"""
READ = """
import json
from dragons.catalog import snapshot
from dragons.rules.heroes import loadouts
catalog = snapshot.current()
print(json.dumps({
    "kits": {
        kit.name: [kit.hp, kit.moves[-1].name, len(kit.pool), len(kit.passives)]
        for kit in catalog.kits.values()
    },
    "masters": sorted({catalog.kits[each.kit_id].name for each in loadouts.masters(catalog)}),
}))
"""


@pytest.mark.slow
def test_edited_kits_are_kept_and_gain_spares_and_passives(tmp_path):
    host, backup = Host(tmp_path), unpack(FIRST, tmp_path / "old.sqlite3")
    with closing(sqlite3.connect(backup)) as old:
        old.executescript(EDITS)
    host.run("restore", backup)
    host.run("catalog", "export", tmp_path / "catalog")  # Which upgrades it.
    found = json.loads(host.python(READ).splitlines()[-1])
    assert found["kits"].pop("Bruiser") == [333, "reckless charge", 14, 5]
    assert found["kits"].pop("Archmage")[1:] == ["fireball", 14, 5]
    assert found == {"kits": {}, "masters": ["Archmage", "Bruiser"]}
