"""A timed arena and its television, through real sockets.

A wait runs from the later of a round's two moves until a player has the result, so each round
gives two. Players who are not fighting watch the closest battle, as their pages would.
"""

import asyncio
import json
import random
import re
import tempfile
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from benchmarks.client import Client, Screen
from benchmarks.duels import CLASSES, WARMUP_SECONDS, Listener, Report, Stats, measure
from benchmarks.raids import recruit
from benchmarks.server import BenchmarkError, Running, running

CUE = re.compile(rb'<i id="cue"[^>]* data-phase="(\w+)" data-own="(\w*)"([^>]*)>')
TELEVISION = re.compile(r'href="(/tv/\w+/)"')


class Cue:
    """What a night's page makes of its frames: the battle to ask for, as night.js does."""

    def __init__(self) -> None:
        self.phase = self.own = self.go = ""
        self.battles = False
        self.asked: tuple[str, str] | None = None

    async def follow(self, screen: Screen) -> None:
        if found := CUE.search(screen.frame):
            self.phase, self.own = found[1].decode(), found[2].decode()
            self.battles = b"data-battles" in found[3]
            self.go = "".join(re.findall(r'data-go="(.*?)"', found[3].decode()))
        idle = self.battles and (screen.ended or not screen.code)
        if (self.own != screen.code if self.own else idle) and self.asked != (
            self.own,
            screen.code,
        ):
            self.asked = self.own, screen.code
            await screen.socket.send(json.dumps({"do": "watch", "battle": self.own}))


class Guest(Listener):
    """`moved` has the time of the latest move in each battle, and is shared by all."""

    def __init__(self, screen: Screen, think: float, stats: Stats, moved: dict[str, float]) -> None:
        super().__init__(screen)
        self.think, self.stats, self.moved, self.cue = think, stats, moved, Cue()

    async def listen(self) -> None:
        screen, turn = self.screen, None
        async with asyncio.TaskGroup() as group:
            while True:
                now = screen.code, screen.round
                if turn and (turn != now or screen.ended):
                    if turn[0] == screen.code:
                        self.stats.waits.append(screen.arrived - self.moved[screen.code])
                        self.stats.lengths += [turn[1]] * screen.ended
                    turn = None
                if screen.state == "choose" and not turn:
                    turn = now
                    group.create_task(self.move(now))
                await self.cue.follow(screen)
                if b'id="toasts"' in (frame := await screen.read()):
                    raise BenchmarkError(f"The server refused: {frame.decode()[:400]}")

    async def move(self, turn: tuple[str, int]) -> None:
        await asyncio.sleep(self.think * random.uniform(0.5, 1.5))
        if turn == (self.screen.code, self.screen.round) and self.screen.state == "choose":
            self.moved[turn[0]] = time.perf_counter()
            await self.screen.pick(random.choice(self.screen.moves))


async def benchmark(server: Running, args: Namespace) -> Report:
    host, stats, moved = await recruit(server.port, "Host"), Stats(), dict[str, float]()
    arena = host.radio("/arena/", "Arena")
    link = host.submit("/nights/new/", kind="timed", format=arena, minutes=60)
    clients = [host, *(Client(server.port) for _ in range(args.players - 1))]
    for number, client in enumerate(clients[1:]):
        await asyncio.to_thread(client.join, f"Guest {number}", random.choice(CLASSES), link)
    pages = [(client, link) for client in clients]
    pages.append((Client(server.port), TELEVISION.findall(host.request(link).text)[0]))
    *players, television = [
        Guest(await client.watch(path), args.think, stats, moved) for client, path in pages
    ]
    async with asyncio.TaskGroup() as group:
        listening = [group.create_task(each.listen()) for each in (*players, television)]
        await asyncio.to_thread(host.submit, f"{link}do/start/")
        await asyncio.sleep(WARMUP_SECONDS)
        report = await measure(server, stats, list(players), args.seconds)
        for task in listening:
            task.cancel()
    if not television.screen.code:
        raise BenchmarkError("The television was never shown a battle.")
    rounds, cpu = report["rounds_per_s"] or 0, report["cpu_ms_per_round"] or 0
    return {
        "players": args.players,
        "rounds_per_s": rounds / 2,
        "p50_ms": report["p50_ms"],
        "p99_ms": report["p99_ms"],
        "cores_used": round(rounds * cpu / 1000, 2),
        "battles_finished": len(stats.lengths) // 2,
        "rss_mib": report["rss_mib"],
    }


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", type=int, default=64, help="from 2 to 64 (default 64)")
    add("--seconds", type=float, default=60, help="time to measure for (default 60)")
    add("--think", type=float, default=1, help="mean seconds before each move (default 1)")


def run(args: Namespace) -> Report:
    with tempfile.TemporaryDirectory() as folder, running(Path(folder)) as server:
        return asyncio.run(benchmark(server, args))
