"""What people who sit in the lobby cost, in percent of one core.

First they are alone. Then 20 others fight listed duels, and each second someone lists a challenge
and waits there. `idle_in_a_busy_world` is what that world costs with them, less without.
"""

import asyncio
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from benchmarks import people
from benchmarks.duels import Report
from benchmarks.server import BenchmarkError, Running, cores_used, running

OTHERS = 20
SETTLING_SECONDS = 3


async def benchmark(server: Running, seats: people.Seats, seconds: float) -> Report:
    async def percent() -> float:
        await asyncio.sleep(SETTLING_SECONDS)
        return round(100 * await cores_used(server, seconds), 1)

    notes = people.Notes()
    idlers = await people.gather(server.port, seats["idle"], notes)
    duellists = await people.gather(server.port, seats["duelling"], notes)
    alone = await percent()
    visitors = await people.gather(server.port, seats["lobby"], notes)
    async with asyncio.TaskGroup() as group:
        visits = [people.loiter(visitor, OTHERS, stay=True) for visitor in visitors]
        tasks = list(map(group.create_task, people.routines("duelling", duellists) + visits))
        together = await percent()
        for idler in idlers:
            await idler.leave()
        others = await percent()
        for task in tasks:
            task.cancel()
    return {
        "idle_alone": alone,
        "busy_world_with_them": together,
        "busy_world_without_them": others,
        "idle_in_a_busy_world": round(together - others, 1),
    }


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", type=int, default=300, help="who sit in the lobby (default 300)")
    add("--seconds", type=float, default=20, help="time for each of three measures (default 20)")


def run(args: Namespace) -> Report:
    if args.players < 1 or args.seconds <= 0:
        raise BenchmarkError("--players and --seconds must be positive.")
    with tempfile.TemporaryDirectory() as folder:
        roles = {"idle": args.players, "lobby": OTHERS, "duelling": OTHERS}
        seats = people.make(Path(folder), roles)
        with running(Path(folder)) as server:
            return asyncio.run(benchmark(server, seats, args.seconds))
