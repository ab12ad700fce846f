"""Concurrent raids through real sockets, measured as duels are.

A round's wait runs from the last pick until the whole party has the result. CPU includes the
requests that gather each next party.
"""

import asyncio
import random
import re
import tempfile
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from benchmarks.client import STALL_SECONDS, Client, Screen
from benchmarks.duels import CLASSES, WARMUP_SECONDS, Listener, Report, Stats, measure
from benchmarks.server import Running, running


async def recruit(port: int, name: str) -> Client:
    client = Client(port)
    screen = await client.watch(await asyncio.to_thread(client.join, name, random.choice(CLASSES)))
    await screen.surrender()
    await screen.socket.close()
    return client


def gather(party: list[Client], elder: str) -> str:
    """The path of the party's next raid."""
    link = party[0].submit("/challenges/", elder=elder)
    for friend in party[1:]:
        friend.submit(link)
    party[0].submit(f"{link}start/")
    return party[0].request(link).location


async def play_round(party: list[Listener]) -> float:
    number = party[0].screen.round
    for raider in party:
        if raider.screen.state == "choose":
            sent = time.perf_counter()
            await raider.screen.pick(random.choice(raider.screen.moves))

    def played(screen: Screen) -> bool:
        return screen.ended or screen.round > number

    return max([await raider.until(played) for raider in party]) - sent


async def play(
    party: list[Client], elders: list[str], stats: Stats, everyone: list[Listener]
) -> None:
    while not stats.done:
        path = await asyncio.to_thread(gather, party, random.choice(elders))
        raiders = [Listener(await client.watch(path)) for client in party]
        everyone += raiders
        async with asyncio.timeout(STALL_SECONDS), asyncio.TaskGroup() as group:
            listening = [group.create_task(raider.listen()) for raider in raiders]
            while not raiders[0].screen.ended:
                stats.waits.append(await play_round(raiders))
            for task in listening:
                task.cancel()
        stats.lengths.append(raiders[0].screen.round - 1)
        for raider in raiders:
            await raider.screen.socket.close()


async def benchmark(server: Running, args: Namespace) -> Report:
    parties = [
        [await recruit(server.port, f"Raider {party} seat {seat}") for seat in range(args.size)]
        for party in range(args.battles)
    ]
    elders = re.findall(r'name="elder" value="(\d+)"', parties[0][0].request("/arena/").text)
    stats, raiders = Stats(), list[Listener]()
    async with asyncio.TaskGroup() as group:
        for party in parties:
            group.create_task(play(party, elders, stats, raiders))
        await asyncio.sleep(WARMUP_SECONDS)
        report = await measure(server, stats, raiders, args.seconds)
        stats.done = True
    return {**report, "battles": args.battles}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--battles", type=int, default=10, help="concurrent raids (default 10)")
    add("--size", type=int, choices=(2, 3, 4), default=3, help="heroes to a party (default 3)")
    add("--seconds", type=float, default=10, help="time to measure for (default 10)")


def run(args: Namespace) -> Report:
    with tempfile.TemporaryDirectory() as folder, running(Path(folder)) as server:
        return asyncio.run(benchmark(server, args))
