"""A mixed crowd on one process: a fifth each delve, shop, duel, spar and sit in the lobby.

Each makes a move every 2 seconds, and its wait runs until its result has come. Half of the delvers
are in parties of three. Sparring is against each of the Dragon Master's difficulties. Those in the
lobby watch it, and every 30 seconds list a challenge and load the page again. The clients share
the server's cores.
"""

import asyncio
import gc
import tempfile
from argparse import ArgumentParser, Namespace
from itertools import chain
from pathlib import Path

from benchmarks import people
from benchmarks.duels import WARMUP_SECONDS, Report, percentile
from benchmarks.server import BenchmarkError, Running, cores_used, running

ROLES = ("lobby", "shopping", "delving", "sparring", "duelling")


async def benchmark(server: Running, seats: people.Seats, seconds: float) -> Report:
    notes = people.Notes()
    crowd = {role: await people.gather(server.port, seats[role], notes) for role in seats}
    gc.freeze()  # Or the clients' own collections would count as waits.
    async with asyncio.TaskGroup() as group:
        routines = chain.from_iterable(people.routines(role, crowd[role]) for role in crowd)
        tasks = list(map(group.create_task, routines))
        await asyncio.sleep(WARMUP_SECONDS)
        notes.waits.clear()
        notes.refusals.clear()
        cores = await cores_used(server, seconds)
        for task in tasks:
            task.cancel()
    waits = list(chain.from_iterable(notes.waits.values()))
    return {
        "moves_per_s": round(len(waits) / seconds, 1),
        "refused_per_s": round(notes.refusals.total() / seconds, 1),
        "p50_ms": percentile(waits, 50),
        "p99_ms": percentile(waits, 99),
        "cores": round(cores, 2),
        **{f"p{n}_ms_{r}": percentile(notes.waits[r], n) for r in notes.waits for n in (50, 99)},
    }


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", type=int, default=600, help="in all, a multiple of 10 (default 600)")
    add("--seconds", type=float, default=30, help="time to measure for (default 30)")


def run(args: Namespace) -> Report:
    if args.players < 1 or args.players % 10 or args.seconds <= 0:
        raise BenchmarkError("--players must be a multiple of 10, and --seconds positive.")
    roles = dict.fromkeys(ROLES, args.players // len(ROLES))
    roles["in_a_party"] = roles["delving"] // (2 * people.PARTY_SIZE) * people.PARTY_SIZE
    roles["delving"] -= roles["in_a_party"]
    with tempfile.TemporaryDirectory() as folder:
        seats = people.make(Path(folder), roles)
        with running(Path(folder)) as server:
            return asyncio.run(benchmark(server, seats, args.seconds))
