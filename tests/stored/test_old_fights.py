"""The fights that a release left running replay exactly in this version, and go on."""

import json
import lzma
import sqlite3
from contextlib import closing

import pytest

from tests.stored.make_fights import FIGHTS, call, host_in

VERSIONS = sorted(path.name.removesuffix(".json.xz") for path in FIGHTS.glob("*.json.xz"))


def unpacked(name):
    return lzma.decompress((FIGHTS / f"{name}.xz").read_bytes())


def test_some_release_has_stored_fights():
    assert VERSIONS


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.slow
def test_stored_fights_show_what_their_players_saw_and_end_as_they_would_have(version, tmp_path):
    saw, host = json.loads(unpacked(f"{version}.json")), host_in(tmp_path)
    assert sum(bool(fight["then"]) for fight in saw.values()) >= 200
    (backup := tmp_path / "old.sqlite3").write_bytes(unpacked(f"{version}.sqlite3"))
    with closing(sqlite3.connect(backup)) as old:
        told = list(
            old.execute("SELECT last_rounds FROM world_run WHERE killer != '' ORDER BY hero_id")
        )
    host.run("restore", backup)
    host.run("migrate")
    assert call(host, "watching", "graves") == [json.loads(rounds) for (rounds,) in told] != []

    see = call(host, "watching", "watch_fights")
    for code, fight in saw.items():
        assert see[code] == fight, code
    assert host.sql("SELECT name FROM heroes_hero WHERE battle_code != ''") == []

    runs = call(host, "watching", "walk_on")
    assert {last for daily, _, last in runs if daily} == {0}  # Their frozen catalog has no end.
    for daily, depth, last in runs:
        assert daily or last == max(32, -(-depth // 10) * 10 + 2)
