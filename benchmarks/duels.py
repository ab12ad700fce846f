"""Concurrent Arena duels through real sockets: rated, stored, finished and rematched.

A round's wait runs from sending the second move until both players have the result. CPU and
bytes include each battle's finish and the rematch that starts the next. The clients share the
server's cores.
"""

import asyncio
import contextlib
import math
import random
import statistics
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from benchmarks.client import STALL_SECONDS, Client, Screen
from benchmarks.server import BenchmarkError, Running, running, usage

WARMUP_SECONDS = 5
CLASSES = ("Warrior", "Magician", "Ranger")
JOINING_AT_ONCE = 2
SEATING_PAUSE = (30, 50)
Report = dict[str, float | None]
_numbers = count()


@dataclass
class Stats:
    waits: list[float] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    seated: asyncio.Event = field(default_factory=asyncio.Event)
    done: bool = False


class Listener:
    """Reads a screen's frames as they come, so that each is timed on arrival."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.news = asyncio.Event()

    async def listen(self) -> None:
        while True:
            if b'id="toasts"' in (frame := await self.screen.read()):
                raise BenchmarkError(f"The server refused: {frame.decode()[:400]}")
            self.news.set()

    async def until(self, check: Callable[[Screen], bool]) -> float:
        while not check(self.screen):
            self.news.clear()
            await self.news.wait()
        return self.screen.arrived


async def sign_up(port: int, gate: asyncio.Semaphore) -> tuple[Client, str]:
    """A host as a player makes one: the first page, out of the first battle, a challenge."""
    async with gate:
        host = Client(port)
        first = await asyncio.to_thread(host.join, f"Host {next(_numbers)}", random.choice(CLASSES))
        screen = await host.watch(first)
        await screen.surrender()
        await screen.socket.close()
        arena = await asyncio.to_thread(host.radio, "/arena/", "Arena")
        return host, await asyncio.to_thread(host.submit, "/challenges/", format=arena)


async def accept(host: Client, link: str, gate: asyncio.Semaphore) -> list[Listener]:
    async with gate:
        guest = Client(host.port)
        name, hero_class = f"Guest {next(_numbers)}", random.choice(CLASSES)
        path = await asyncio.to_thread(guest.join, name, hero_class, link)
        return [Listener(await client.watch(path)) for client in (host, guest)]


async def play_round(one: Listener, two: Listener, apart: float = 0) -> float:
    number = one.screen.round
    await one.screen.pick(random.choice(one.screen.moves))
    if apart:
        await asyncio.sleep(apart)
    move, sent = random.choice(two.screen.moves), time.perf_counter()
    await two.screen.pick(move)

    def played(screen: Screen) -> bool:
        return screen.ended or (screen.round > number and screen.state == "choose")

    return max(await one.until(played), await two.until(played)) - sent


async def play(one: Listener, two: Listener, think: float, apart: float, stats: Stats) -> None:
    while not stats.seated.is_set():
        # A round now and then keeps the clock from running out while the others are seated.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(stats.seated.wait(), random.uniform(*SEATING_PAUSE))
        if not (stats.seated.is_set() or one.screen.ended):
            await play_round(one, two)
    await asyncio.sleep(random.uniform(0, think))  # Keeps the pairs out of step.
    while True:
        while not one.screen.ended:
            await asyncio.sleep(think)
            async with asyncio.timeout(STALL_SECONDS):
                stats.waits.append(await play_round(one, two, apart))
            if stats.done:
                return
        stats.lengths.append(one.screen.round - 1)
        async with asyncio.timeout(STALL_SECONDS):
            for player in (one, two):
                await player.screen.order("rematch")
            for player in (one, two):
                await player.until(lambda screen: not screen.ended)


def percentile(waits: list[float], percent: int) -> float:
    """In milliseconds."""
    return round(1000 * sorted(waits)[math.ceil(len(waits) * percent / 100) - 1], 2)


async def measure(server: Running, stats: Stats, players: list[Listener], seconds: float) -> Report:
    first, received = len(stats.waits), sum(player.screen.received for player in players)
    cpu_before, _ = usage(server.process)
    started = time.perf_counter()
    await asyncio.sleep(seconds)
    elapsed = time.perf_counter() - started
    cpu_after, rss = usage(server.process)
    received = sum(player.screen.received for player in players) - received
    waits = stats.waits[first:]
    if not (rounds := len(waits)):
        raise BenchmarkError("No round finished during the measurement.")
    return {
        "rounds_per_s": round(rounds / elapsed, 1),
        "p50_ms": percentile(waits, 50),
        "p99_ms": percentile(waits, 99),
        "cpu_ms_per_round": round(1000 * (cpu_after - cpu_before) / rounds, 3),
        "bytes_per_round": round(received / rounds),
        "rss_mib": round(rss / 2**20, 1),
        "rounds_per_battle": round(statistics.fmean(stats.lengths), 1) if stats.lengths else None,
    }


async def benchmark(server: Running, args: Namespace) -> Report:
    stats, gate = Stats(), asyncio.Semaphore(JOINING_AT_ONCE)
    hosts = await asyncio.gather(*(sign_up(server.port, gate) for _ in range(args.battles)))
    players: list[Listener] = []
    async with asyncio.TaskGroup() as group:
        listening: list[asyncio.Task[None]] = []
        games: list[asyncio.Task[None]] = []

        async def seat(number: int) -> None:
            one, two = await accept(*hosts[number], gate)
            players.extend((one, two))
            crowd = args.spectators if number == 0 else 0
            path = f"/battles/{one.screen.code}/"
            watching = [Listener(await Client(server.port).watch(path)) for _ in range(crowd)]
            listening.extend(group.create_task(each.listen()) for each in (one, two, *watching))
            games.append(group.create_task(play(one, two, args.think, args.apart, stats)))

        await asyncio.gather(*map(seat, range(args.battles)))
        stats.seated.set()
        await asyncio.sleep(WARMUP_SECONDS + args.think)
        report = await measure(server, stats, players, args.seconds)
        stats.done = True
        await asyncio.wait(games)  # Each finishes a last round, so no stall goes unseen.
        for task in listening:
            task.cancel()
    for player in players:
        await player.screen.socket.close()
    return {**report, "battles": args.battles}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--battles", type=int, default=50, help="concurrent battles (default 50)")
    add("--seconds", type=float, default=10, help="time to measure for (default 10)")
    add("--think", type=float, default=0, help="seconds before each round (default 0)")
    add("--apart", type=float, default=0, help="seconds between the two moves (default 0)")
    add("--spectators", type=int, default=0, help="who watch the first battle (default 0)")
    add("--waves", type=int, default=0, help="repeat, and report memory after everyone has left")
    add("--uvicorn", action="store_true", help="serve with uvicorn, which must be installed")


def run(args: Namespace) -> Report:
    if args.battles < 1 or args.seconds <= 0 or args.think < 0:
        raise BenchmarkError("--battles and --seconds must be positive, and --think at least 0.")
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder), uvicorn=args.uvicorn) as server,
    ):
        if not args.waves:
            return asyncio.run(benchmark(server, args))
        memory: Report = {}
        for wave in range(1, args.waves + 1):
            memory[f"rss_mib_in_wave_{wave}"] = asyncio.run(benchmark(server, args))["rss_mib"]
            time.sleep(WARMUP_SECONDS)
            memory[f"rss_mib_after_wave_{wave}"] = round(usage(server.process)[1] / 2**20, 1)
        return memory
