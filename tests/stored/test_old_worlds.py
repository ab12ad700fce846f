"""What a release stored opens, whole, in this version."""

import csv
import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from tests.hosting.hosts import Host
from tests.live import play_out, until
from tests.stored.reading import FOLDER, log_of, sign_in

VERSIONS = sorted(path.stem for path in FOLDER.glob("*.json"))
# What is the game's own to rewrite. If a migration moves other data, name its table here and
# check below that the data arrived.
BOOKKEEPING = ("sqlite_sequence", "catalog_revision", "catalog_delivery")
DERIVED = {
    ("heroes_player", "skeleton"),
    ("heroes_gate", "open"),  # tests/hosting/test_private_worlds.py follows it.
    *(("battles_battle", column) for column in ("title", "setup", "record")),
    ("battles_chatline", "battle_id"),
    ("world_room", "news"),
    ("world_run", "last_rounds"),
    ("catalog_edition", "contents"),
    *(("catalog_move", column) for column in ("effect", "status")),
    # Where the host left them alone, these follow the shipped files.
    *(("catalog_move", column) for column in ("power", "cooldown")),
    *(("catalog_monster", column) for column in ("hp", "might", "art")),
    ("catalog_region", "art"),
    ("catalog_perk", "min_level"),
    ("catalog_kit", "hp"),
    ("catalog_format", "blurb"),
    *(
        ("catalog_pacing", f"{grown}_growth")
        for grown in ("health", "might", "region", "gold", "experience")
    ),
    *(("catalog_pacing", column) for column in ("victory_mana", "supply_chance", "elite_might")),
    *(
        ("catalog_item", column)
        for column in ("damage", "resist_fire", "resist_ice", "resist_lightning")
    ),
}
RENAMED = {
    ("heroes_hero", "fight"): "battle_code",
    ("battles_battle", "due"): "next_check",
    ("battles_standing", "doubt"): "deviation",
}
COLUMNS = "SELECT name FROM pragma_table_info(?)"


def rows_in(path, columns=None):
    """Each table's rows, and its columns."""
    with closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        columns = columns or {
            name: [c for (c,) in database.execute(COLUMNS, [name]) if (name, c) not in DERIVED]
            for (name,) in names
            if name not in BOOKKEEPING
        }
        selects = {t: f"""SELECT "{'", "'.join(c)}" FROM {t}""" for t, c in columns.items()}
        return {t: set(database.execute(select)) for t, select in selects.items()}, columns


def test_some_release_has_a_stored_world():
    assert VERSIONS


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.slow
def test_a_stored_world_keeps_every_row_shows_every_page_and_plays_on(version, tmp_path):
    facts, host = json.loads((FOLDER / f"{version}.json").read_text()), Host(tmp_path)
    backup, pages = tmp_path / "old.sqlite3", facts["pages"]
    backup.write_bytes(gzip.decompress((FOLDER / f"{version}.sqlite3.gz").read_bytes()))
    before, columns = rows_in(backup)
    with closing(sqlite3.connect(backup)) as database, database:
        # As if the latest rows had been deleted. Their ids must not be given out again.
        last_ids = list(database.execute("UPDATE sqlite_sequence SET seq = seq + 5 RETURNING *"))

    host.run("restore", backup)
    now = dict(host.sql("SELECT name, seq FROM sqlite_sequence"))
    assert [table for table, last in last_ids if now.get(table, last) < last] == []
    host.run("catalog", "export", tmp_path / "catalog")
    columns = {t: [RENAMED.get((t, c), c) for c in some] for t, some in columns.items()}
    after, _ = rows_in(tmp_path / "dragons.sqlite3", columns)
    assert [table for table in before if not before[table] <= after[table]] == []
    [(deepest,)] = host.sql("SELECT journey FROM world_run WHERE depth = 13 AND ended IS NULL")
    assert json.loads(deepest)["inured"] == pytest.approx([13, 2.02, 2.08 * 1.85])
    assert ("archive",) in host.sql("SELECT art FROM catalog_region")
    assert ("committee",) in host.sql("SELECT art FROM catalog_monster")
    assert "Testino" not in str(host.sql("SELECT * FROM battles_battle"))
    spoken = "battles_chatline JOIN battles_battle ON conversation = '/battles/' || code || '/'"
    assert host.sql(f"SELECT text, kind FROM {spoken}") == [("Well fought.", "raid")]
    moves = (tmp_path / "catalog" / "moves.csv").read_text()
    assert "the host's own move" in moves
    with closing(sqlite3.connect(backup)) as database:
        was = database.execute("SELECT name, effect, status FROM catalog_move").fetchall()
    now = {
        (row["name"], row["stance"], row["status"]) for row in csv.DictReader(moves.splitlines())
    }
    assert set(was) <= now

    # However long ago it was stored, its fights have not been forgotten for this test.
    running = "battle_id IN (SELECT id FROM battles_battle WHERE NOT finished)"
    host.sql(f"UPDATE battles_logrow SET at = strftime('%s', 'now') WHERE {running}")
    try:
        player = sign_in(host.start())
        unpacked = "SELECT id FROM battles_battle WHERE finished AND packed IS NULL"
        until(lambda: not host.sql(unpacked), "its battles to be packed")
        assert {name: player.get(path).status for name, path in pages.items()} == dict.fromkeys(
            pages, 200
        )
        assert {name: log_of(player.get(pages[name])) for name in facts["logs"]} == facts["logs"]
        duel = player.socket(pages["battle"])
        duel.pick()
        duel.until(lambda: duel.state == "wait")
        play_out(player.socket(pages["dungeon fight"]))
    finally:
        host.finish()
    assert "Traceback" not in host.logged


@pytest.mark.slow
def test_a_world_of_many_battles_and_days_shrinks_to_a_fraction(tmp_path):
    backup, host = tmp_path / "old.sqlite3", Host(tmp_path)
    backup.write_bytes(gzip.decompress((FOLDER / "0.1.0.sqlite3.gz").read_bytes()))
    battles, days = 2000, 10
    with closing(sqlite3.connect(backup)) as database, database:
        columns = [c for (c,) in database.execute(COLUMNS, ["battles_battle"])][2:]
        names = ", ".join(columns)
        for number in range(battles):
            database.execute(
                f"INSERT INTO battles_battle (code, {names}) "
                f"SELECT ?, {names} FROM battles_battle WHERE record != '' LIMIT 1",
                [f"{number:016}"],
            )
        for day in range(1, days + 1):
            copy = "INSERT INTO catalog_edition (contents) SELECT contents FROM catalog_edition"
            edition = database.execute(f"{copy} LIMIT 1").lastrowid
            database.execute(
                "INSERT INTO world_daily (day, seed, edition_id, hero_class_id) "
                "VALUES (?, '', ?, 1)",
                [f"2020-01-{day:02}", edition],
            )
        database.execute("UPDATE heroes_hero SET edition_id = ? WHERE edition_id", [edition])

    host.run("restore", backup)
    host.run("catalog", "export", tmp_path / "catalog")  # Which upgrades it.
    host.sql("VACUUM")
    upgraded = (tmp_path / "dragons.sqlite3").stat().st_size
    try:
        host.start()
        unpacked = "SELECT id FROM battles_battle WHERE finished AND packed IS NULL"
        until(lambda: not host.sql(unpacked), "its battles to be packed")
        host.kill()
        host.start()
        assert (tmp_path / "dragons.sqlite3").stat().st_size < upgraded - 2000 * battles
    finally:
        host.finish()
    assert host.sql("SELECT count(*), count(DISTINCT edition_id) FROM world_daily") == [
        (days + 1, 1)
    ]
    assert host.sql("SELECT count(*) FROM catalog_edition") == [(1,)]
    assert host.sql("PRAGMA foreign_key_check") == []
