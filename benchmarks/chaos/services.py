"""Throwaway PostgreSQL and Redis servers on loopback.

`python -m benchmarks.chaos.services COMMAND...` runs a command with DATABASE_URL set to one.
"""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

from benchmarks.server import HOST, STARTUP_SECONDS, BenchmarkError, free_port

PASSWORD = "open-sesame"


class NotInstalled(BenchmarkError):
    pass


def find_program(name: str) -> str:
    """On the PATH, or where Debian keeps it."""
    debian = [*sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")))[::-1], "/usr/sbin"]
    if found := shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"]])):
        return found
    raise NotInstalled(f"This needs {name}, which is not installed.")


class Service:
    """Keeps its port and its folder when it is stopped and started again."""

    stop_signal: int

    def __init__(self) -> None:
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="dragons-service-"))
        self.user: str | None = None

    def command(self) -> list[Any]:
        raise NotImplementedError

    def ping(self) -> None:
        raise NotImplementedError

    def start(self) -> None:
        with (log := self.folder / "log").open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=output, stderr=output
            )
        deadline = time.monotonic() + STARTUP_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                return self.ping()
            except (psycopg.OperationalError, redis.ConnectionError):
                time.sleep(0.05)
        raise BenchmarkError(f"{type(self).__name__} did not start:\n{log.read_text()}")

    def stop(self) -> None:
        """Abruptly, as in a crash."""
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Service):
    stop_signal = signal.SIGQUIT

    def __init__(self) -> None:
        initdb = find_program("initdb")
        super().__init__()
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        options = [
            "--username=dragons",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
        ]
        subprocess.run(
            [initdb, "data", *options],
            cwd=self.folder,
            user=self.user,
            check=True,
            capture_output=True,
        )

    def command(self) -> list[Any]:
        return [find_program("postgres"), "-D", "data", "-h", HOST, "-p", str(self.port), "-k", ""]

    def url(self, database: str = "postgres") -> str:
        return f"postgres://dragons:{PASSWORD}@{HOST}:{self.port}/{database}"

    def ping(self) -> None:
        psycopg.connect(self.url()).close()

    def new_database(self) -> str:
        """The address of an empty database."""
        name = f"world_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as session:
            session.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Service):
    stop_signal = signal.SIGKILL

    def __init__(self) -> None:
        self.program = find_program("redis-server")
        super().__init__()
        self.url = f"redis://:{PASSWORD}@{HOST}:{self.port}/0"

    def command(self) -> list[Any]:
        place = ["--bind", HOST, "--port", str(self.port)]
        return [self.program, *place, "--requirepass", PASSWORD, "--save", ""]

    def ping(self) -> None:
        with redis.Redis.from_url(self.url) as client:
            client.ping()


if __name__ == "__main__":
    with Postgres() as postgres:
        environment = os.environ | {"DATABASE_URL": postgres.new_database()}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
