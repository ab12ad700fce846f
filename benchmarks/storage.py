"""How much the database file grows for a duel, a dungeon fight and a day's dungeon.

Battles are played 50 at a time with random attacks, and the world is then tidied as a server would
tidy it ten minutes later. Each figure counts every table and index.
"""

import os
import tempfile
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import django
from django.utils.module_loading import import_string

from benchmarks.server import BenchmarkError, environment


def _measure(folder: Path, waves: int) -> dict[str, int]:
    os.environ.update(environment(folder), DJANGO_SETTINGS_MODULE="dragons.site.settings")
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    return dict(import_string("benchmarks.growing.measure")(waves))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--waves", type=int, default=20, help="of 50 battles (default 20)")


def run(args: Namespace) -> dict[str, int]:
    if args.waves < 1:
        raise BenchmarkError("--waves must be positive.")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn")) as process,
    ):
        return process.submit(_measure, Path(folder), args.waves).result()
