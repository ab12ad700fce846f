"""Servers on one world, and the blows that they are dealt."""

import subprocess
import time
from collections import Counter
from http.client import HTTPException
from pathlib import Path
from random import Random

from benchmarks.chaos.services import Service
from benchmarks.client import Client
from benchmarks.server import MANAGE, STARTUP_SECONDS, BenchmarkError, environment, free_port

PLAY_SECONDS = (0.3, 2.5)
DURING_START_UP = 0.1  # The share of kills that come before the server is ready.
SERVICE_EVERY = 3
GENTLE_PACING = Path(__file__).with_name("pacing.csv")


class Process:
    """`dragons serve` on a data folder of its own, as on a machine of its own."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder, self.port, self.log = folder, free_port(), folder / "server.log"

    def soften(self) -> None:
        """In the shipped dungeon bots die before they have seen many relics or events."""
        command = [*MANAGE, "catalog", "import", str(GENTLE_PACING)]
        subprocess.run(command, env=environment(self.folder), check=True, capture_output=True)

    def start(self) -> None:
        command, env = [*MANAGE, "serve", f"--port={self.port}"], environment(self.folder)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + STARTUP_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                if Client(self.port).request("/healthz").text == "ok":
                    return
            except (OSError, HTTPException):
                pass
            time.sleep(0.05)
        raise BenchmarkError(f"A server is not serving:\n{self.log.read_text()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def strike(
    processes: list[Process], services: list[Service], kills: int, seed: int
) -> Counter[str]:
    """Kill a server at random instants, and now and then a service. Counts the blows."""
    random, blows = Random(seed), Counter[str]()
    victim = processes[0]
    for number in range(1, kills + 1):
        if random.random() > DURING_START_UP:
            for process in processes:
                process.wait_until_ready()
            victim = random.choice(processes)
        time.sleep(random.uniform(*PLAY_SECONDS))
        victim.kill()
        victim.start()
        blows["server"] += 1
        if services and number % SERVICE_EVERY == 0:
            victim.wait_until_ready()
            service = services[number // SERVICE_EVERY % len(services)]
            time.sleep(random.uniform(*PLAY_SECONDS))
            service.stop()
            time.sleep(random.uniform(*PLAY_SECONDS))
            service.start()
            blows[type(service).__name__] += 1
    for process in processes:
        process.wait_until_ready()
    return blows
