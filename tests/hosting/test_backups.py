import json
import sqlite3
from contextlib import closing

import pytest

from tests.hosting.hosts import at, duellists, newcomer
from tests.live import Visitor, play_out, play_round

EDITOR = """
from django.contrib.auth.models import Group
editor = Player.objects.create_user("Editor", "a long password", is_staff=True)
editor.groups.add(Group.objects.get())
Player.objects.create_user("Gone").delete()
"""
POLLS = "INSERT INTO django_migrations VALUES (99, 'polls', '0001_initial', '2020-01-01')"
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"


def comparable(value):
    """PostgreSQL puts the keys of a JSON field in an order of its own."""
    is_json = isinstance(value, str) and value.startswith('{"')
    return json.dumps(json.loads(value), sort_keys=True) if is_json else value


def contents(path):
    """Every row, and every table's last id."""
    with closing(sqlite3.connect(path)) as file:
        tables = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        found = {}
        for (table,) in tables:
            cursor = file.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in cursor.description]
            rows = (zip(columns, map(comparable, row), strict=True) for row in cursor)
            found[table] = sorted(repr(sorted(row)) for row in rows)
    found["sqlite_sequence"] = [row for row in found["sqlite_sequence"] if "'seq', 0" not in row]
    return found


def duel_under_way(host):
    visitors = duellists(host)
    play_round(*(visitor.socket() for visitor in visitors))
    return visitors


def plays_on(host, visitors):
    sockets = [at(host, visitor).socket() for visitor in visitors]
    assert [(socket.state, socket.round) for socket in sockets] == [("choose", 2)] * 2
    play_out(*sockets)


@pytest.mark.slow
def test_guests_play_on_from_a_backup_taken_in_mid_duel_and_restored_elsewhere(host, new_host):
    visitors, file = duel_under_way(host.start()), host.folder / "backup.sqlite3"
    host.run("backup", file)
    elsewhere = new_host()
    assert "Players: 2" in elsewhere.run("restore", file)
    plays_on(elsewhere.start(), visitors)


@pytest.mark.slow
def test_backups_go_into_a_folder_that_is_not_there_yet(host):
    host.run("catalog", "export", host.folder / "catalog")
    for _ in range(2):
        host.run("backup", f"{host.folder}/new/folder/")
    assert len(list(host.folder.glob("new/folder/*.sqlite3"))) == 2


@pytest.mark.slow
def test_neither_a_backup_nor_a_world_is_overwritten_unasked(host):
    file = host.folder / "backup.sqlite3"
    host.run("backup", file)
    assert file.stat().st_mode & 0o077 == 0
    assert "exists already" in host.refusal("backup", file)
    assert "No backup was written" in host.refusal("backup", host.folder / "no" / "folder")
    guest = newcomer(host.start())
    assert "Stop it" in host.refusal("restore", file, "--replace")
    host.kill()
    assert "--replace" in host.refusal("restore", file)
    assert "Players: 0" in host.run("restore", file, "--replace")
    [kept] = (host.folder / "backups").iterdir()
    host.run("restore", kept, "--replace")
    assert guest.name in at(host.start(), guest).get("/account/").page


@pytest.mark.slow
def test_a_damaged_backup_is_refused_and_a_damaged_world_is_restored(host, new_host):
    assert "no world to back up" in new_host().refusal("backup")
    file, cut = host.folder / "backup.sqlite3", host.folder / "cut.sqlite3"
    host.run("backup", file)
    cut.write_bytes(file.read_bytes()[:100_000])
    for bad in (cut, host.folder / "secret-key"):
        assert "Nothing has changed" in host.refusal("restore", bad, "--replace")
    for unreadable, why in (("missing", "No such file"), (host.folder, "Is a directory")):
        assert f"Cannot read {unreadable}: {why}" in host.refusal("restore", unreadable)
    (host.folder / "dragons.sqlite3").write_bytes(b"not a database" * 100)
    assert "Cannot use the database" in host.refusal()
    assert "damaged.sqlite3" in host.run("restore", file, "--replace")
    newcomer(host.start())


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_world_is_backed_up_before_every_migration(new_host, database, request):
    host = new_host(**request.getfixturevalue("shared") if database == "postgresql" else {})
    guest, backups = newcomer(host.start()), host.folder / "backups"
    assert not backups.exists()
    assert "Stop it" in host.refusal("migrate", "admin", "zero", "--verbosity=0")
    host.kill()
    assert "backed up" not in host.run("migrate")
    assert "backed up" in host.run("migrate", "admin", "zero")
    host.start()
    assert "backed up" in host.logged
    before, older = sorted(backups.iterdir())
    assert "django_admin_log" in contents(before)
    assert "django_admin_log" not in contents(older)
    host.kill()
    host.run("restore", older, "--replace")
    assert host.sql("SELECT count(*) FROM django_admin_log") == [(0,)]
    assert guest.name in at(host.start(), guest).get("/account/").page


@pytest.mark.slow
def test_a_world_from_a_later_version_is_left_alone(host):
    host.sql("INSERT INTO django_migrations VALUES (999, 'heroes', '0999_wings', '2030-01-01')")
    assert "later version" in host.refusal()


@pytest.mark.slow
def test_a_restore_on_postgresql_touches_only_the_games_tables(new_host, shared):
    host = new_host(**shared)
    host.sql("CREATE TABLE recipes AS SELECT 'soup' AS name")
    host.start().run("backup", file := host.folder / "backup.sqlite3")
    newcomer(host)
    host.kill()
    host.sql("CREATE VIEW roster AS SELECT name FROM heroes_player")
    assert "view roster depends on" in host.refusal("restore", file, "--replace")
    assert host.sql("SELECT count(*) FROM roster") == [(1,)]
    host.sql("DROP VIEW roster")
    assert "Players: 0" in host.run("restore", file, "--replace")
    assert host.sql("SELECT name FROM recipes") == [("soup",)]


@pytest.mark.slow
@pytest.mark.parametrize("sign", ["CREATE TABLE auth_user (id int)", POLLS])
def test_another_django_projects_database_is_left_alone(host, shared, sign):
    host.run("backup", file := host.folder / "backup.sqlite3")
    host.environment |= shared
    host.sql("CREATE TABLE django_migrations (id int, app text, name text, applied timestamptz)")
    host.sql("INSERT INTO django_migrations VALUES (1, 'sessions', '0001_initial', '2020-01-01')")
    host.sql(sign)
    before = host.sql(TABLES)
    assert "another Django project" in host.refusal()
    assert "another Django project" in host.refusal("migrate", "--verbosity=0")
    assert "not the game's" in host.refusal("restore", file, "--replace")
    assert host.sql(TABLES) == before


@pytest.mark.slow
def test_a_first_start_that_was_cut_short_is_not_taken_for_another_project(new_host):
    host = new_host()
    host.run("migrate", "auth")
    newcomer(host.start())


@pytest.mark.slow
def test_a_world_moves_to_postgresql_whole_and_comes_back_the_same(host, shared):
    visitors, delver = duel_under_way(host.start()), newcomer(host)
    [(hero,)] = host.sql("SELECT max(id) FROM heroes_hero")
    delver.post(f"/dungeon/{hero}/start/").post(f"/dungeon/{hero}/open/", depth=1, door=0)
    host.python(EDITOR)
    assert "Set DATABASE_URL" in host.refusal("move_to_postgresql")
    host.environment |= shared
    assert "Stop it" in host.refusal("move_to_postgresql")
    host.kill()
    assert "Players: 4" in host.run("move_to_postgresql")
    assert "--replace" in host.refusal("move_to_postgresql")
    host.run("backup", back := host.folder / "back.sqlite3")
    assert contents(back) == contents(host.folder / "dragons.sqlite3")

    plays_on(host.start(), visitors)
    editor = Visitor(host).post("/admin/login/", username="Editor", password="a long password")
    assert editor.get("/admin/catalog/move/").path == "/admin/catalog/move/"
    assert editor.status == 200
    name = Visitor(host).join().name
    assert host.sql(f"SELECT id FROM heroes_player WHERE name = '{name}'") == [(6,)]
