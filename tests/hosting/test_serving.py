"""Starting, stopping, and what a host is told when something is in the way."""

import logging
import os
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from dragons.rules.ai import DIFFICULTIES
from dragons.site import addresses
from dragons.site.logs import Terse
from dragons.site.server import STOP_SECONDS
from tests.hosting.hosts import at, duellists, newcomer
from tests.live import PATIENCE, Visitor, free_port, play_out, play_round, until


def test_help_leads_with_the_games_own_commands(new_host):
    lines = new_host().run("--help").splitlines()
    assert [line.split()[0] for line in lines[2:5]] == ["serve", "backup", "restore"]


def test_a_data_folder_that_cannot_be_written_gets_one_line(new_host, tmp_path):
    (tmp_path / "file").touch()
    said = new_host(DRAGONS_DATA_DIR=str(tmp_path / "file" / "folder")).refusal()
    assert "Cannot write to the data folder" in said


@pytest.mark.slow
def test_a_port_in_use_gets_one_line(new_host):
    host = new_host()
    with socket.create_server(("127.0.0.1", host.port)):
        assert f"port {host.port}: Address already in use" in host.refusal()


@pytest.mark.slow
def test_a_database_that_cannot_be_reached_gets_one_line_without_its_password(new_host):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", port := free_port()))
        said = new_host(DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{port}/game").refusal()
    assert "Cannot use the database in DATABASE_URL" in said
    assert "hunter2" not in said


@pytest.mark.parametrize(
    ("read", "bad"),
    [
        (addresses.database, "mysql://me:hunter2@db/game"),
        (addresses.database, "postgres://me:hunter2@db"),
        (addresses.database, "postgres://me:hunter2/x@db/game"),
        (addresses.redis, "localhost:6379"),
        (addresses.redis, "redis://:hunter2/x@cache"),
    ],
)
def test_a_malformed_address_is_refused_without_being_repeated(read, bad):
    with pytest.raises(SystemExit, match="must look like") as refused:
        read(bad)
    assert "hunter2" not in str(refused.value)


@pytest.mark.slow
def test_a_second_server_on_sqlite_refuses_and_says_what_is_needed(host, new_host):
    host.start()
    for second in (
        new_host(DRAGONS_DATA_DIR=str(host.folder)),
        new_host(DATABASE_URL=f"sqlite:///{host.folder}/dragons.sqlite3"),
    ):
        assert "DATABASE_URL and REDIS_URL" in second.refusal()
    assert "DATABASE_URL and REDIS_URL" in second.refusal("runserver", second.port)


@pytest.mark.parametrize(
    "sign", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.slow)]
)
def test_the_server_stops_cleanly_in_mid_battle(host, sign):
    hardest = list(DIFFICULTIES)[-1]  # Which thinks in a worker process.
    play_round(newcomer(host.start()).post("/battles/spar/", difficulty=hardest).socket())
    # A terminal sends Ctrl+C to the workers too.
    (os.killpg if sign == signal.SIGINT else os.kill)(host.process.pid, sign)
    assert host.process.wait(PATIENCE) == 0
    assert host.logged.splitlines()[-1].startswith("Stopped.")
    assert "ERROR" not in host.logged


@pytest.mark.slow
@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("stuck", [False, True])
def test_the_server_stops_with_pages_in_flight_and_can_start_again(host, sign, stuck):
    player, pages = newcomer(host.start()), []

    def browse():
        with suppress(OSError, HTTPException):
            while True:
                pages.append(at(host, player).get("/hero/").status)

    file = host.folder / "dragons.sqlite3"
    with ThreadPoolExecutor(12) as crowd, closing(sqlite3.connect(file)) as outsider:
        if stuck:  # Whatever writes now waits for much longer than a stop may take.
            outsider.execute("BEGIN IMMEDIATE")
            crowd.submit(at(host, player).post, "/battles/spar/")
        for _ in range(11):
            crowd.submit(browse)
        until(lambda: len(pages) > 50, "pages")
        host.process.send_signal(sign)
        try:
            assert host.process.wait(STOP_SECONDS + 10) == 0
        finally:
            host.kill()
    assert "Stopped." in host.logged
    assert at(host.start(), player).get("/hero/").status == 200


@pytest.mark.slow
def test_runserver_plays_a_battle_on_an_empty_folder(new_host):
    host = new_host()
    try:
        host.start("runserver", str(host.port))
        play_out(Visitor(host).join().socket())
    finally:
        for reloaded in psutil.Process(host.process.pid).children():
            reloaded.kill()


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="This needs limits on file size.")
@pytest.mark.slow
def test_no_one_is_told_of_a_move_that_a_full_disk_did_not_take(host):
    visitors, shopper = duellists(host.start()), newcomer(host)
    one, two = (visitor.socket() for visitor in visitors)
    play_round(one, two)
    host.sql("UPDATE heroes_player SET seen = NULL")  # So that a new socket must write.
    server = psutil.Process(host.process.pid)
    usual = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))  # Room for the log, and for no page.
    for each in (one, two):
        each.pick()
        each.expect("could not store")
        assert (each.state, each.round) == ("choose", 2)
    assert shopper.post("/battles/spar/").status == Visitor(host).join().status == 503
    until(lambda: not host.ready(), "/healthz to fail")
    with pytest.raises(InvalidStatus, match="403"):
        shopper.socket("/arena/")
    server.rlimit(psutil.RLIMIT_FSIZE, usual)
    until(host.ready, "/healthz to recover")
    assert host.sql("SELECT count(*) FROM battles_logrow WHERE round = 2") == [(0,)]
    play_out(one, two)
    assert shopper.post("/battles/spar/").status == 200


@pytest.mark.slow
def test_the_server_takes_more_sockets_than_its_shell_allowed(host):
    host.command = ("sh", "-c", 'ulimit -Sn 64 && exec "$@"', "sh", *host.command)
    player = Visitor(host.start()).join()
    tabs = [player.socket("/arena/") for _ in range(80)]
    play_round(player.socket())
    for tab in tabs:
        tab.close()


def test_the_log_repeats_itself_only_for_a_crash():
    terse, crash = Terse(), (ValueError, ValueError("Oh"), None)

    def written(name, exc_info=None):
        return terse.filter(logging.LogRecord(name, logging.ERROR, "", 0, "Down", (), exc_info))

    assert [written("battles") for _ in range(2)] == [True, False]
    assert [written("battles", crash) for _ in range(2)] == [True, True]
    assert [written("channels_redis.pubsub", crash) for _ in range(2)] == [True, False]
