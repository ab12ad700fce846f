"""The game's server, as shipped, in a process of its own."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

HOST = "127.0.0.1"
STARTUP_SECONDS = 120
MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]


class BenchmarkError(Exception):
    """The run cannot give trustworthy figures."""


class Running(NamedTuple):
    port: int
    process: psutil.Process


def environment(folder: Path) -> dict[str, str]:
    return os.environ | {"DRAGONS_DATA_DIR": str(folder), "DRAGONS_RATE_LIMITS": "0"}


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@contextmanager
def running(
    folder: Path, *, uvicorn: bool = False, dragons: Sequence[str] = MANAGE
) -> Iterator[Running]:
    """Serve the world in this folder, with only the rate limits lifted."""
    port, log, env = free_port(), folder / "server.log", environment(folder)
    command = [*dragons, "serve", f"--port={port}"]
    if uvicorn:
        options = [f"--port={port}", "--log-level=warning", "--ws=websockets-sansio"]
        command = [sys.executable, "-m", "uvicorn", "dragons.site.asgi:application", *options]
    with log.open("wb") as output:
        server = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + STARTUP_SECONDS
        while not is_listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise BenchmarkError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.01)
        yield Running(port, psutil.Process(server.pid))
        if "ERROR" in log.read_text():
            raise BenchmarkError(f"The server logged an error:\n{log.read_text()}")
    finally:
        server.kill()
        server.wait()


def usage(server: psutil.Process) -> tuple[float, int]:
    """The CPU seconds and resident bytes of the server and its workers."""
    cpu, rss = 0.0, 0
    for process in (server, *server.children(recursive=True)):
        times = process.cpu_times()
        cpu += times.user + times.system + times.children_user + times.children_system
        rss += process.memory_info().rss
    return cpu, rss


async def cores_used(server: Running, seconds: float) -> float:
    """Wait so long, and give the CPU seconds that the server used in each."""
    before, started = usage(server.process)[0], time.monotonic()
    await asyncio.sleep(seconds)
    return (usage(server.process)[0] - before) / (time.monotonic() - started)
