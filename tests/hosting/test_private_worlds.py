"""A host takes charge of a real server, and locks its door."""

import re
import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from dragons.web.sockets import RELOAD
from tests.hosting.hosts import close_code, duellists, format_id, newcomer
from tests.live import Visitor, play_round, together, until
from tests.stored.reading import FIRST, PASSWORD, sign_in, unpack

pytestmark = pytest.mark.slow


def take_charge(host):
    link = re.search(r"works once: http://[^/]+(\S+)", host.logged)[1]
    return Visitor(host).post(link, name="Host", password1=PASSWORD, password2=PASSWORD)


def lock(admin, **settings):
    admin.post("/admin/heroes/gate/add/", name="Keep", entry="invitation", **settings)
    assert "was added successfully" in admin.page


def test_locking_the_door_closes_every_strangers_socket_and_outlasts_a_restart(host):
    admin, (member, foe) = take_charge(host.start()), duellists(host)
    battle, playing, waiting = member.path, (member.socket(), foe.socket()), newcomer(host)
    link = waiting.post("/challenges/", format=format_id(waiting, "Arena")).path
    watching = [Visitor(host).socket(path) for path in (battle, link)]
    lock(admin)
    assert [close_code(socket) for socket in watching] == [RELOAD, RELOAD]
    play_round(*playing)

    host.kill()
    assert host.start().logged.count("works once") == 1
    for path in (battle, link, "/arena/", "/hero/", "/dungeon/1/?drawn=", "/", "/nowhere/"):
        with pytest.raises(ConnectionClosed) as closed:
            Visitor(host).socket(path).connection.recv()
        assert closed.value.rcvd.code == RELOAD


def test_a_stranger_at_a_game_nights_link_is_sent_away_when_it_begins(host):
    admin, member, friend = take_charge(host.start()), newcomer(host), newcomer(host)
    lock(admin, links_let_in="on")
    link = member.post("/nights/new/", kind="knockout", format=format_id(member, "Arena")).path
    peeping = Visitor(host).socket(link)
    for player in (member, friend):
        player.post(link)
    peeping.expect('data-phase="gathering"')
    member.post(f"{link}do/start/")
    assert close_code(peeping) == RELOAD


def test_every_process_locks_and_an_invitations_last_use_goes_to_one(new_host, shared):
    one, two = new_host(**shared).start(), new_host(**shared).start()
    admin = take_charge(one)
    watching = Visitor(two).socket(newcomer(one).path)
    lock(admin)
    assert close_code(watching) == RELOAD
    until(lambda: "By invitation only" in Visitor(two).get("/arena/ladder/").page)
    ends = {"last_day": "2999-01-01"}
    page = admin.post("/admin/heroes/invitation/add/", uses=1, _save=1, **ends).page
    link = re.search(r"/invite/\w+/", page)[0]
    guests = [Visitor(host).get(link) for host in (one, two) * 3]
    form = {"hero_class": 1, "hero_name": "Kratos"}
    together(
        *(
            lambda g=g, n=n: g.post(link, name=n * 3, **form)
            for g, n in zip(guests, "abcdef", strict=True)
        )
    )
    assert sorted(guest.status for guest in guests) == [200, 403, 403, 403, 403, 403]


def test_a_world_whose_sign_ups_were_closed_in_0_1_0_stays_closed(new_host, tmp_path):
    host, backup = new_host(), unpack(FIRST, tmp_path / "old.sqlite3")
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("INSERT OR REPLACE INTO heroes_gate VALUES (1, FALSE)")
    host.run("restore", backup)
    assert "Sign-ups are closed" in Visitor(host.start()).get("/").page
    assert "Testino" in sign_in(host).get("/account/").page
