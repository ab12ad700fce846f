"""Kill the server again and again while bots play, then audit what it stored."""

import asyncio
import os
import re
import sys
import tempfile
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import django
from django.db import connection
from django.utils.module_loading import import_string

from benchmarks.chaos.bots import Bot, meet, warm_up
from benchmarks.chaos.cluster import Process, strike
from benchmarks.chaos.nights import hold_nights
from benchmarks.chaos.observations import Observations
from benchmarks.chaos.parties import Fellow, delve_together
from benchmarks.chaos.services import Postgres, Redis, Service
from benchmarks.server import BenchmarkError, environment

PAIRS = 3  # Of duellists. The other bots delve, alone or in one party, or hold game nights.
PATIENCE_SECONDS = 300  # For the bots to see some of everything, and again for them to finish.


async def play(
    processes: list[Process], services: list[Service], kills: int, seed: int
) -> Observations:
    observed, stop, ports = Observations(), asyncio.Event(), [process.port for process in processes]
    bots = [Bot(f"Bot {letter}", ports, observed, seed) for letter in "ABCDEFGHJKMN"]
    party = [Fellow(f"Bot {letter}", ports, observed, seed) for letter in "PQR"]
    guests = [Bot(f"Bot {letter}", ports, observed, seed) for letter in "STUVW"]
    threads = len(bots + party + guests) + 1
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(threads))
    await asyncio.gather(*map(warm_up, bots))
    playing = asyncio.gather(
        *(meet(bots[2 * pair], bots[2 * pair + 1], stop) for pair in range(PAIRS)),
        *(bot.delve(stop) for bot in bots[2 * PAIRS :]),
        delve_together(party, stop),
        hold_nights(guests, stop),
    )
    blows = await asyncio.to_thread(strike, processes, services, kills, seed)
    print("Killed:", ", ".join(f"{name} {count} times" for name, count in blows.items()))
    # A short run on a slow machine goes on until it has some of everything to audit.
    for _ in range(PATIENCE_SECONDS):
        if playing.done() or all(observed.tally.values()):
            break
        await asyncio.sleep(1)
    stop.set()
    if not (await asyncio.wait([playing], timeout=PATIENCE_SECONDS))[0]:
        places = (f"{bot.name}: {bot.whereabouts}" for bot in bots + party + guests)
        raise BenchmarkError("\n".join(["Someone is stuck. The bots were last at:", *places]))
    playing.result()
    return observed


def run(kills: int, count: int, seed: int) -> bool:
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dragons-chaos-")))
        services: list[Service] = []
        os.environ.update(DATABASE_URL="", REDIS_URL="", DRAGONS_PUBLIC_URL="")
        if count > 1:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            os.environ.update(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
            services = [postgres, redis]
        processes = [Process(root / str(number)) for number in range(count)]
        processes[0].soften()
        for process in processes:
            process.start()
            stack.callback(process.kill)
        for process in processes:
            process.wait_until_ready()
        observed = asyncio.run(play(processes, services, kills, seed))
        for process in processes:
            process.kill()
            if crash := re.search(r".*\nTraceback(.*\n){1,80}", process.log.read_text()):
                observed.faults.append(f"A server logged a crash:\n{crash[0]}")
        os.environ.update(
            environment(processes[0].folder), DJANGO_SETTINGS_MODULE="dragons.site.settings"
        )
        django.setup()
        stack.callback(connection.close)
        return bool(import_string("benchmarks.chaos.audit.report")(observed))


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.chaos", description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    several = "more than one share PostgreSQL and Redis, which are killed too"
    parser.add_argument("--processes", type=int, default=1, help=several)
    parser.add_argument("--seed", type=int, default=1, help="for the blows and the bots' choices")
    asked = parser.parse_args()
    try:
        sys.exit(0 if run(asked.kills, asked.processes, asked.seed) else 1)
    except BenchmarkError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
