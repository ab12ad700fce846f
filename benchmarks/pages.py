"""Every page, fragment, admin list and command, on a small world and on a large one.

Each figure is [small, large] in milliseconds. A request's is the median over a new loopback
connection to the real server, so it includes the client's share.
"""

import json
import statistics
import subprocess
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

from benchmarks.client import Client
from benchmarks.server import MANAGE, BenchmarkError, environment, running

# Players, battles and rooms.
WORLDS = {"small": (10, 20, 100), "large": (10_000, 100_000, 1_000_000)}
WARMUP, SAMPLES = 10, 15
COMMANDS = (
    "catalog export {folder}/catalog",
    "catalog import {folder}/catalog",
    "simulate duel warrior:best magician:best --format arena --battles 200 --json",
    "simulate delve --class warrior --policy careful --runs 50 --json",
    "backup {folder}/backup.sqlite3",
)


def dragons(folder: Path, *arguments: str) -> str:
    done = subprocess.run([*MANAGE, *arguments], env=environment(folder), capture_output=True)
    if done.returncode:
        raise BenchmarkError(done.stderr.decode())
    return done.stdout.decode()


def since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)


def time_world(folder: Path, size: tuple[int, int, int]) -> Iterator[tuple[str, float]]:
    script = f"from benchmarks.stock import stock; stock(*{size}, {WARMUP + SAMPLES})"
    start = time.perf_counter()
    with running(folder) as server:
        Client(server.port).request("/")
        yield "command: serve in an empty folder, to the first page", since(start)
    asks: list[Any] = json.loads(dragons(folder, "shell", "--no-imports", "-v0", "-c", script))
    start = time.perf_counter()
    with running(folder) as server:
        Client(server.port).request("/")
        yield "command: serve, to the first page", since(start)
        clients: dict[str, Client] = {}
        for name, session, htmx, requests in asks:
            if session not in clients:
                clients[session] = Client(server.port)
                clients[session].cookies.load(session)
                clients[session].request("/sign-in/")
            times, start = [], time.perf_counter()
            if name == "page: review":
                while clients[session].request(f"{requests[0][0]}?waiting").status != 200:
                    time.sleep(0.05)
                yield "page: review, until the first is ready", since(start)
            for _, (path, fields) in zip(range(WARMUP + SAMPLES), cycle(requests), strict=False):
                start = time.perf_counter()
                status = clients[session].request(path, fields, htmx=htmx).status
                times.append(since(start))
                if status >= 400:
                    raise BenchmarkError(f"{name} answered {status}")
            yield name, statistics.median(times[WARMUP:])
    for command in COMMANDS:
        start = time.perf_counter()
        dragons(folder, *(word.format(folder=folder) for word in command.split()))
        yield f"command: {' '.join(command.partition(' {')[0].split()[:2])}", since(start)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--worlds", nargs="+", choices=WORLDS, default=list(WORLDS))


def run(args: Namespace) -> dict[str, list[float]]:
    report = defaultdict(list)
    for world in args.worlds:
        with tempfile.TemporaryDirectory() as folder:
            for name, milliseconds in time_world(Path(folder), WORLDS[world]):
                report[name].append(round(milliseconds, 1))
    return report
