"""A host's data folder, commands and server, all in processes of their own."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.live import PATIENCE, Server, Visitor, play_out, until

ROOT = Path(__file__).resolve().parents[2]
UNSET = {"DATABASE_URL": "", "REDIS_URL": "", "DRAGONS_PUBLIC_URL": ""}


class Host(Server):
    command = (sys.executable, ROOT / "manage.py")

    def __init__(self, folder, **environment):
        super().__init__(folder, **UNSET | environment)
        self.folder, self.process = folder, None
        self.log.touch()

    @property
    def logged(self):
        return self.log.read_text()

    def launch(self, *arguments):
        command = [*self.command, *(arguments or ("serve", "--port", str(self.port)))]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command,
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        return self

    def start(self, *arguments):
        until(self.launch(*arguments).ready, "the server")
        return self

    def pretend(self, code):
        """Run this in each process before its command, to stand in for another machine."""
        setup = "import os; os.environ['DJANGO_SETTINGS_MODULE'] = 'dragons.site.settings'"
        program = f"{setup}\n{code}\nfrom dragons.site import cli; cli.main()"
        self.command = (sys.executable, "-c", program)
        self.environment["PYTHONPATH"] = str(ROOT)

    def fake_time(self, when):
        """Set the system clock of this host's processes as `faketime -f` would, within a moment."""
        if not (library := next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)):
            pytest.skip("This needs faketime, which is not installed.")
        (draft := self.folder / "time.new").write_text(when)
        self.environment |= {
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(draft.replace(self.folder / "time")),
            # With no cache, threads that wait for the interpreter do little but reread the file.
            "FAKETIME_CACHE_DURATION": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        }

    def finish(self):
        if self.process:
            self.kill()

    def _run(self, arguments):
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=4 * PATIENCE,
        )

    def run(self, *arguments):
        """What a command that succeeds prints."""
        done = self._run(arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    def refusal(self, *arguments):
        """The one line with which a command fails. By default it is `serve`."""
        done = self._run(arguments or ("serve", "--port", self.port))
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
        return done.stderr

    def python(self, code):
        return self.run("shell", "--verbosity=0", "--command", code).strip()

    def sql(self, query):
        url = self.environment["DATABASE_URL"]
        file = self.folder / "dragons.sqlite3"
        with closing(psycopg.connect(url) if url else sqlite3.connect(file, PATIENCE)) as session:
            cursor = session.execute(query)
            rows = cursor.fetchall() if cursor.description else []
            session.commit()
            return rows


def at(server, visitor):
    """The same browser, sent to another server."""
    there = Visitor(server)
    for cookie in visitor.cookies:
        there.cookies.set_cookie(cookie)
    there.name, there.path = visitor.name, visitor.path
    return there


def cookie_header(visitor):
    return "; ".join(f"{cookie.name}={cookie.value}" for cookie in visitor.cookies)


def newcomer(server):
    """A guest who has given up their first duel, and is free."""
    visitor = Visitor(server).join()
    socket = visitor.socket()
    socket.send(do="surrender")
    socket.expect("data-result")
    socket.close()
    return visitor


def format_id(visitor, name):
    return re.search(rf'value="(\d+)" aria-label="{name}"', visitor.get("/arena/").page)[1]


def duellists(server, other=None, duel_format="Epic"):
    """Two guests in a duel. The second came by the link, to the other server if there is one."""
    one = newcomer(server)
    link = one.post("/challenges/", format=format_id(one, duel_format)).path
    two = Visitor(other or server).join(link)
    one.path = two.path
    return one, two


def open_door(host, visitor, run):
    """Go into the next fight of the run at this path, strong enough to win it."""
    hero = int(run.split("/")[2])
    host.sql(f"UPDATE heroes_hero SET strength = 150 WHERE id = {hero}")
    depth, door = re.search(
        r'class="door fight" id="door-(\d+)-(\d+)', visitor.get(run).page
    ).groups()
    visitor.post(f"{run}open/", depth=depth, door=door)
    return visitor


def win(socket):
    play_out(socket)
    assert "Victory" in socket.text


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda: False)
    return closed.value.rcvd and closed.value.rcvd.code
