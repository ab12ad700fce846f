"""A real server in a process of its own, and a player who uses it without a browser."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from http.cookiejar import CookieJar
from itertools import count
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from django.db import connections
from websockets.sync.client import connect

from benchmarks.client import socket_path
from dragons.rules.combat.fight import WAIT

PATIENCE = 30
_numbers = count(1)


def fresh_name(stem="Player"):
    return f"{stem} {os.getpid() % 1000}x{next(_numbers)}"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(check, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


class Server:
    """`dragons serve`, with these variables added to the environment."""

    def __init__(self, folder, **environment):
        self.port, self.log = free_port(), folder / "server.log"
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
        own = {"DRAGONS_DATA_DIR": str(folder), "DRAGONS_RATE_LIMITS": "0"}
        self.environment = inherited | own | environment

    def start(self):
        command = [sys.executable, "manage.py", "serve", "--port", str(self.port)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        until(self.ready, "the server")
        return self

    def ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return Visitor(self).get("/healthz").status == 200
        except OSError:
            return False

    def excuse_log(self):
        """What has been logged so far is no fault of the test's."""
        self.excused = len(self.log.read_text())

    def kill(self):
        self.process.kill()
        self.process.wait()


class Visitor:
    """Someone with a cookie jar. `page` and `path` are those of the last response."""

    def __init__(self, server):
        self.server, self.cookies = server, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path, data=None):
        try:
            response = self.opener.open(self.server.url + path, data, PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            self.status, self.page = response.status, response.read().decode()
            self.path = urlsplit(response.url).path
        return self

    def post(self, path, **fields):
        tokens = [cookie.value for cookie in self.cookies if cookie.name.startswith("csrftoken")]
        if not tokens:
            return self.get("/sign-in/").post(path, **fields)
        return self.get(path, urlencode(fields | {"csrfmiddlewaretoken": tokens[0]}).encode())

    def join(self, path="/", name=None, hero_class="Warrior"):
        """Fill in the first page's form, there or on an invitation."""
        self.name = name or fresh_name()
        found = re.search(rf'value="(\d+)" aria-label="{hero_class}"', self.get(path).page)
        return self.post(path, name=self.name, hero_class=found[1], hero_name="Kratos")

    def socket(self, path=None, **options):
        return Socket(self, path or self.path, **options)


class Socket:
    """A page's socket. It keeps every frame, and reads the screen's state off them."""

    def __init__(self, visitor, path, origin=None):
        url, in_a_run = visitor.server.url, re.fullmatch(r"/dungeon/\d+/", path)
        self.connection = connect(
            url.replace("http", "ws") + socket_path(f"{path}?drawn=" if in_a_run else path),
            origin=origin or url,
            additional_headers={
                "Cookie": "; ".join(f"{c.name}={c.value}" for c in visitor.cookies)
            },
            proxy=None,
            open_timeout=PATIENCE,
            close_timeout=1,
        ).__enter__()
        self.frames, self.state, self.round, self.code, self.barred = [], "", 0, "", {}
        if path.startswith("/battles/"):
            self.until(lambda: self.state)
        elif in_a_run:
            self.read()

    def read(self):
        frame = self.connection.recv(PATIENCE)
        self.frames.append(frame)
        if found := re.search(r'name="battle" value="(\w+)"', frame):
            self.code = found[1]
        if found := re.search(r'data-state="(\w+)"><input[^>]* value="(\d+)"', frame):
            self.state, self.round = found[1], int(found[2])
        if 'id="moves"' in frame:
            self.barred = {WAIT: False} if 'id="move-wait"' in frame else {}
        for move, obstacle in re.findall(r'id="note-(\d+)"( class="obstacle")?', frame):
            self.barred[int(move)] = bool(obstacle)
        return frame

    @property
    def moves(self):
        return [move for move, barred in self.barred.items() if not barred]

    def until(self, check):
        while not check():
            self.read()
        return self

    def expect(self, words):
        """Read on to the frame that has these words."""
        while words not in unescape(frame := self.read()):
            pass
        return frame

    @property
    def text(self):
        return unescape("".join(self.frames))

    def send(self, **order):
        self.connection.send(json.dumps({"battle": self.code} | order))

    def pick(self, move=None, **order):
        self.send(**{"round": self.round, "move": self.moves[0] if move is None else move} | order)

    def close(self):
        self.connection.close()


def play_round(*sockets):
    """Everyone picks their first open move, and sees the round."""
    number = sockets[0].round
    for each in sockets:
        if each.state == "choose":
            each.pick()
    for each in sockets:
        each.until(lambda each=each: each.round > number or each.state == "over")


def play_out(*sockets):
    while sockets[0].state != "over":
        play_round(*sockets)
    for each in sockets:
        each.until(lambda each=each: "data-result" in each.text.rpartition('id="code"')[2])


def together(*actions):
    """Run these at the same instant, each on its own thread. Gives what each gave or raised."""
    barrier = threading.Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        except Exception as error:
            return error
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
