"""What a release stored opens, whole, in this version."""

import csv
import json
import sqlite3
from contextlib import closing
from html import unescape

import pytest

from tests.hosting.hosts import Host
from tests.live import Visitor, play_out, until
from tests.stored.reading import FIRST, FOLDER, VERSIONS, log_of, sign_in, unpack

# What is the game's own to rewrite. If a migration moves other data, name its column here and
# check that the data arrived, as `check_what_was_converted` does.
BOOKKEEPING = ("sqlite_sequence", "catalog_revision", "catalog_delivery")
CONVERTED = {
    FIRST: {
        ("heroes_player", "skeleton"),
        ("heroes_gate", "open"),  # tests/hosting/test_private_worlds.py follows it.
        *(("battles_battle", column) for column in ("title", "setup", "record")),
        ("battles_chatline", "battle_id"),
        ("world_room", "news"),
        ("world_run", "last_rounds"),
        ("catalog_edition", "contents"),
        *(("catalog_move", column) for column in ("effect", "status")),
    }
}
RENAMED = {
    ("heroes_hero", "fight"): "battle_code",
    ("battles_battle", "due"): "next_check",
    ("battles_standing", "doubt"): "deviation",
}
COLUMNS = "SELECT name FROM pragma_table_info(?)"
SCHEMA = """
SELECT t.name, c.name, lower(c.type), c."notnull", c.dflt_value
FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'
UNION SELECT tbl_name, name, sql, 0, NULL FROM sqlite_master WHERE type = 'index' AND sql != ''
"""
UNPACKED = "SELECT id FROM battles_battle WHERE finished AND packed IS NULL"


def columns_in(path, converted):
    with closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: [c for (c,) in database.execute(COLUMNS, [name]) if (name, c) not in converted]
            for (name,) in names
            if name not in BOOKKEEPING
        }


def tables_that_lost_rows(old, new, columns):
    def rows(path, table, names):
        with closing(sqlite3.connect(path)) as database:
            return set(database.execute(f"SELECT [{'], ['.join(names)}] FROM {table}"))

    return [
        table
        for table, names in columns.items()
        if rows(old, table, names) - rows(new, table, [RENAMED.get((table, c), c) for c in names])
    ]


def check_what_was_converted(host, old):
    [(deepest,)] = host.sql("SELECT journey FROM world_run WHERE depth = 13 AND ended IS NULL")
    assert json.loads(deepest)["inured"] == pytest.approx([13, 2.02, 2.08 * 1.85])
    assert ("archive",) in host.sql("SELECT art FROM catalog_region")
    assert ("committee",) in host.sql("SELECT art FROM catalog_monster")
    assert "Testino" not in str(host.sql("SELECT * FROM battles_battle"))
    with closing(sqlite3.connect(old)) as database:
        was = database.execute("SELECT name, effect, status FROM catalog_move").fetchall()
    moves = csv.DictReader((host.folder / "catalog" / "moves.csv").read_text().splitlines())
    assert set(was) <= {(row["name"], row["stance"], row["status"]) for row in moves}


def check_the_hosts_edits(host):
    assert host.sql("SELECT power FROM catalog_move WHERE name = 'sword attack'") == [(41,)]
    assert host.sql("SELECT power FROM catalog_move WHERE name LIKE 'the host%'") == [(7,)]
    assert host.sql("SELECT name FROM catalog_monster WHERE retired") == [("Snivel",)]
    spoken = "battles_chatline JOIN battles_battle ON conversation = '/battles/' || code || '/'"
    assert host.sql(f"SELECT text, kind FROM {spoken}") == [("Well fought.", "raid")]


def check_the_pages(host, facts):
    player, pages = sign_in(host), facts["pages"]
    until(lambda: not host.sql(UNPACKED), "its battles to be packed")
    for name, path in pages.items():
        assert player.get(path).status == 200, name
        for words in facts.get("words", {}).get(name, ()):
            assert words in unescape(player.page), name
    assert {name: log_of(player.get(pages[name])) for name in facts["logs"]} == facts["logs"]
    for name, cookies in facts.get("cookies", {}).items():
        (browser := Visitor(host)).opener.addheaders.append(("Cookie", cookies))
        assert name in browser.get("/account/").page
    for name, key in facts.get("keys", {}).items():
        assert name in Visitor(host).post("/sign-in/link/", link=key, sure=1).get("/account/").page
    duel = player.socket(pages["battle"])
    duel.pick()
    duel.until(lambda: duel.state == "wait")
    play_out(player.socket(pages["dungeon fight"]))


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.slow
def test_a_stored_world_keeps_every_row_shows_every_page_and_plays_on(version, tmp_path):
    host, old = Host(tmp_path), unpack(version, tmp_path / "old.sqlite3")
    world = unpack(version, tmp_path / "dragons.sqlite3")
    # As if the latest rows had been deleted. Their ids must not be given out again.
    last_ids = host.sql("UPDATE sqlite_sequence SET seq = seq + 5 RETURNING *")
    columns = columns_in(old, CONVERTED.get(version, ()))

    host.run("migrate")
    assert tables_that_lost_rows(old, world, columns) == []
    now = dict(host.sql("SELECT name, seq FROM sqlite_sequence"))
    assert [table for table, last in last_ids if now.get(table, last) < last] == []
    (new := tmp_path / "new").mkdir()
    Host(new).run("catalog", "export", new / "catalog")
    assert host.sql(SCHEMA) == Host(new).sql(SCHEMA)

    host.run("catalog", "export", tmp_path / "catalog")  # Shipped rows now follow today's files.
    players = {table: some for table, some in columns.items() if not table.startswith("catalog_")}
    assert tables_that_lost_rows(old, world, players) == []
    check_the_hosts_edits(host)
    if version == FIRST:
        check_what_was_converted(host, old)

    # However long ago it was stored, its fights and sessions have not run out for this test.
    running = "battle_id IN (SELECT id FROM battles_battle WHERE NOT finished)"
    host.sql(f"UPDATE battles_logrow SET at = strftime('%s', 'now') WHERE {running}")
    host.sql(f"UPDATE battles_logrow SET at = 0 WHERE NOT {running}")
    host.sql("UPDATE battles_battle SET started = iif(finished, 0, strftime('%s', 'now'))")
    host.sql("UPDATE django_session SET expire_date = datetime('now', '1 day')")
    try:
        check_the_pages(host.start(), json.loads((FOLDER / f"{version}.json").read_text()))
    finally:
        host.finish()
    assert "Traceback" not in host.logged


@pytest.mark.slow
def test_a_world_of_many_battles_and_days_shrinks_to_a_fraction(tmp_path):
    backup, host = unpack(FIRST, tmp_path / "old.sqlite3"), Host(tmp_path)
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
        until(lambda: not host.sql(UNPACKED), "its battles to be packed")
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
