"""A database that is frozen, locked, deleted or too old, and SQLite's checkpoints."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import psutil
import psycopg
import pytest
from django.db import IntegrityError, OperationalError, connection
from django.db.backends.sqlite3.base import DatabaseWrapper

from dragons.site.databases import sqlite
from dragons.site.databases.queued_sqlite3 import base as queued
from tests.hosting.hosts import duellists, newcomer
from tests.live import PATIENCE, play_round, until


@contextmanager
def frozen(service):
    """Its machine still takes connections and answers keepalives."""
    parent = psutil.Process(service.process.pid)
    parent.suspend()
    children = parent.children()
    try:
        for process in children:
            process.suspend()
        yield
    finally:
        for process in (*children, parent):
            process.resume()


@pytest.mark.slow
def test_a_frozen_postgresql_is_told_to_players_the_log_and_healthz(new_host, shared, postgres):
    host = new_host(**shared).start()
    visitors = duellists(host)
    one, two = (visitor.socket() for visitor in visitors)
    play_round(one, two)
    with frozen(postgres):
        one.pick()
        assert visitors[1].get("/hero/").status == 503
        one.expect("could not store")
        assert visitors[1].get("/healthz").status == 503
        assert "PostgreSQL gave no answer" in host.logged
    until(host.ready, "/healthz to recover")
    play_round(one, two)


@pytest.mark.slow
def test_a_transaction_stuck_on_the_heartbeat_stops_no_clock(new_host, shared):
    host = new_host(**shared).start()
    visitors = duellists(host)
    host.sql("UPDATE battles_battle SET clock = 3 WHERE NOT finished")
    with psycopg.connect(shared["DATABASE_URL"]) as stuck:
        until(lambda: stuck.execute("UPDATE battles_heartbeat SET at = at").rowcount, "a lock")
        visitors[0].socket().expect("runs out of time")
        assert host.ready()
    assert "ERROR" not in host.logged


@pytest.mark.slow
def test_a_lock_that_does_stop_the_clocks_is_told_to_the_log_and_healthz(new_host, shared):
    host = new_host(**shared).start()
    with psycopg.connect(shared["DATABASE_URL"]) as stuck:
        stuck.execute("LOCK battles_heartbeat")
        until(lambda: not host.ready() and "statement timeout" in host.logged, "the alarm")
    until(host.ready, "/healthz to recover")


@pytest.mark.slow
@pytest.mark.parametrize("gone", ["", "dragons.sqlite3", "dragons.sqlite3-wal"])
def test_nothing_is_confirmed_once_the_data_is_deleted(host, tmp_path, gone):
    host.log = tmp_path / "server.log"
    visitors, shopper = duellists(host.start()), newcomer(host)
    one, two = (visitor.socket() for visitor in visitors)
    play_round(one, two)
    (host.folder / gone).unlink() if gone else shutil.rmtree(host.folder)
    one.pick()
    one.expect("could not store")
    assert shopper.post("/battles/spar/").status == 503
    until(lambda: not host.ready(), "/healthz to fail")
    assert "was deleted, moved or replaced" in host.logged


def test_a_sqlite_that_is_too_old_gets_one_line(new_host):
    host = new_host()
    host.pretend("import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1)")
    assert "needs SQLite 3.35 or later" in host.refusal()


@pytest.fixture
def on_sqlite(tmp_path):
    """Opens connections to an empty file, with the game's options."""
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "file"} | (
        sqlite.configuration()
    )
    made = []

    def connect():
        made.append(DatabaseWrapper(connection.settings_dict | given, "file"))
        return made[-1]

    yield connect
    for each in made:
        each.close()


def test_a_connection_syncs_fully_and_never_checkpoints_by_itself(db, on_sqlite):
    cursor, names = on_sqlite().cursor(), ("synchronous", "fullfsync", "wal_autocheckpoint")
    assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in names] == [2, 1, 0]


def test_no_one_can_write_while_a_checkpoint_starts(db, on_sqlite, tmp_path):
    locker, copier, refused = on_sqlite(), on_sqlite(), []
    locker.cursor().execute("CREATE TABLE moves (name)")
    with closing(sqlite3.connect(tmp_path / "file", 0, isolation_level=None)) as rival:

        def race(execute, sql, *rest):
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                rival.execute("INSERT INTO moves VALUES ('too soon')")
            refused.append(sql)
            return execute(sql, *rest)

        with copier.execute_wrapper(race):
            sqlite.checkpoint(locker, copier)
        rival.execute("INSERT INTO moves VALUES ('after')")
    assert "wal_checkpoint" in refused[0]
    assert b"CREATE TABLE moves" in (tmp_path / "file").read_bytes()


@pytest.mark.slow
def test_the_database_file_catches_up_during_play_and_is_whole_after_a_stop(host):
    file = host.folder / "dragons.sqlite3"
    first = newcomer(host.start())
    until(lambda: first.name.encode() in file.read_bytes(), "a checkpoint")
    last = newcomer(host)
    host.process.terminate()
    host.process.wait(PATIENCE)
    with closing(sqlite3.connect(shutil.copy(file, host.folder / "alone"))) as alone:
        names = alone.execute("SELECT name FROM heroes_player ORDER BY id").fetchall()
    assert names == [(first.name,), (last.name,)]


@pytest.mark.parametrize("end", ["commit", "rollback", "close"])
def test_a_process_writes_by_turns_and_a_turn_ends_with_its_transaction(db, tmp_path, end):
    settings = connection.settings_dict | sqlite.configuration() | {"NAME": tmp_path / "file"}
    settings["OPTIONS"]["timeout"] = 0
    first, second = (queued.DatabaseWrapper(settings, "file") for _ in range(2))
    with closing(first), closing(second):
        first.cursor().execute("CREATE TABLE moves (name UNIQUE)")
        first.cursor().execute("BEGIN")  # It takes none of SQLite's locks yet.
        with pytest.raises(OperationalError, match="locked"):
            second.cursor().execute("INSERT INTO moves VALUES ('too soon')")
        getattr(first, end)()
        with pytest.raises(IntegrityError):
            second.cursor().execute("INSERT INTO moves VALUES ('twice'), ('twice')")
        assert first.cursor().execute("INSERT INTO moves VALUES ('after')").rowcount == 1
