"""The fights that a release left running replay exactly in this version, and go on."""

import json
import lzma
import sqlite3
from contextlib import closing

import pytest

from tests.stored.reading import FIGHTS, FIRST, VERSIONS, call, host_in, unpack


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.slow
def test_stored_fights_show_what_their_players_saw_and_end_as_they_would_have(version, tmp_path):
    saw = json.loads(lzma.decompress((FIGHTS / f"{version}.json.xz").read_bytes()))
    assert sum(bool(fight["then"]) for fight in saw.values()) >= 75
    host, backup = host_in(tmp_path), unpack(version, tmp_path / "old.sqlite3", FIGHTS)
    host.run("restore", backup)
    if version == FIRST:  # Its runs kept their last rounds as sentences.
        with closing(sqlite3.connect(backup)) as old:
            dead = "SELECT last_rounds FROM world_run WHERE killer != '' ORDER BY hero_id"
            told = [json.loads(rounds) for (rounds,) in old.execute(dead)]
        assert call(host, "watching", "graves") == told != []

    see = call(host, "watching", "watch_fights")
    for code, fight in saw.items():
        assert see[code] == fight, code
    assert host.sql("SELECT name FROM heroes_hero WHERE battle_code != ''") == []

    runs = call(host, "watching", "walk_on")
    assert runs
    if version == FIRST:  # Its runs have been given an end, but for dailies in a frozen catalog.
        assert {last for daily, _, last in runs if daily} == {0}
        for daily, depth, last in runs:
            assert daily or last == max(32, -(-depth // 10) * 10 + 2)
