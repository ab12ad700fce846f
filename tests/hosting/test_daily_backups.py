import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from dragons.site import daily_backups
from dragons.site.models import MAX_DOWNLOAD, DailyBackup
from tests.hosting.hosts import duellists
from tests.hosting.test_backups import contents
from tests.live import Visitor, play_out, until
from tests.workshop import conftest
from tests.workshop.test_pictures import plain

admin, editor = conftest.host, conftest.editor
OFTEN = """
import django; django.setup()
from dragons.site import daily_backups; daily_backups.LOOK_SECONDS = 0.2
"""


@pytest.fixture
def days(db, settings, tmp_path, monkeypatch):
    """Lets time pass, and then has the server look. A backup is a file of 100 bytes."""
    DailyBackup.objects.all().delete()  # The server of other tests takes one too.
    settings.DATA_DIR, clock = tmp_path, [timezone.now().replace(hour=1)]
    monkeypatch.setattr(timezone, "now", lambda: clock[0])
    monkeypatch.setattr(daily_backups, "COMMAND", ("truncate", "--size=100"))

    def pass_by(**time):
        clock[0] += timedelta(**time)
        daily_backups.take_if_due()
        return sorted(DailyBackup.own_folder().glob("*"))

    return pass_by


def test_one_is_taken_a_day_and_the_last_few_are_kept_beside_the_hosts_own(days):
    [first] = days()
    assert days(hours=5) == [first]
    own = [first.parent / "1999-01-01-000000-000000-daily.sqlite3", first.parent.parent / "a"]
    for path in own:
        shutil.copy(first, path)
    for _ in range(daily_backups.KEPT):
        found = days(days=1)
    assert len(found) == daily_backups.KEPT + 1
    assert [path.exists() for path in (first, *own)] == [False, True, True]


@pytest.mark.parametrize(("room", "kept"), [(250, 2), (50, 1)])
def test_they_stay_within_their_size_but_for_the_latest(days, monkeypatch, room, kept):
    monkeypatch.setattr(daily_backups, "KEPT_BYTES", room)
    latest = [days(days=1)[-1] for _ in range(4)]
    assert days() == latest[-kept:]


def test_a_full_disk_is_reported_costs_no_old_backup_and_is_tried_again(days, admin, monkeypatch):
    old = days()
    with monkeypatch.context() as full:
        usage = shutil.disk_usage("/")._replace(free=0)
        full.setattr(shutil, "disk_usage", lambda path: usage)
        assert days(days=1) == old
    assert "needs free room" in admin.get("/admin/").text
    assert days(minutes=30) == old
    assert len(days(minutes=31)) == 2
    assert "needs free room" not in admin.get("/admin/").text


def test_an_editor_sees_the_latest_and_only_a_superuser_downloads_it(days, admin, editor, client):
    assert "There is none yet. The first is taken 15 minutes after" in admin.get("/admin/").text
    assert admin.get("/admin/backup/").status_code == 404
    [file] = days()
    file.write_bytes(b"the world")
    assert "is 100\xa0bytes" in editor.get("/admin/").text
    assert ["/admin/backup/" in each.get("/admin/").text for each in (admin, editor)] == [1, 0]
    assert [each.get("/admin/backup/").status_code for each in (editor, client)] == [403, 302]
    assert admin.get("/admin/backup/").getvalue() == b"the world"
    DailyBackup.objects.update(size=MAX_DOWNLOAD + 1)
    assert "too large to download" in admin.get("/admin/").text


def with_a_picture(host):
    (host.folder / "parrot.png").write_bytes(plain())
    host.run("catalog", "import", host.folder / "parrot.png")
    return host.sql("SELECT digest, webp FROM catalog_image")


def download(host):
    host.python("Player.objects.create_superuser('Host', 'a long password')")
    visitor = Visitor(host).post("/admin/login/", username="Host", password="a long password")
    with visitor.opener.open(f"{host.url}/admin/backup/") as response:
        (file := host.folder / "downloaded").write_bytes(response.read())
    return file


@pytest.mark.slow
def test_one_of_two_servers_takes_it_and_pictures_survive_every_move(host, new_host, shared):
    pictures = with_a_picture(host)
    host.environment |= shared
    host.run("move_to_postgresql")
    servers = [host, new_host(**shared)]
    for server in servers:
        server.pretend(OFTEN)
        server.start()
    sockets = [visitor.socket() for visitor in duellists(*servers)]
    play_out(*sockets)
    taken = "SELECT folder FROM dragons_dailybackup WHERE size > 0"
    [(folder,)] = until(lambda: host.sql(taken))
    [daily] = [file for server in servers for file in server.folder.glob("backups/daily/*")]
    assert daily.parent == Path(folder)
    with closing(sqlite3.connect(daily)) as file:
        assert file.execute("SELECT digest, webp FROM catalog_image").fetchall() == pictures

    [other] = [server for server in servers if server.folder not in daily.parents]
    file = download(other)
    assert len(contents(file)["heroes_player"]) == 3
    elsewhere = new_host()
    elsewhere.run("restore", file)
    picture = Visitor(elsewhere.start()).get(f"/art/creatures/own-{pictures[0][0]}.svg")
    assert "data:image/webp" in picture.page
