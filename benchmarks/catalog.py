"""Importing a file of monsters: its time and its queries should grow in proportion to its rows."""

import argparse
import os
import tempfile
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

import django
from django.core.management import call_command
from django.db import connection, transaction
from django.utils.module_loading import import_string


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rows", type=int, nargs="+", default=[1000, 10_000])


def _import(path: Path, rows: int, hp: int) -> dict[str, Any]:
    lines = (f"Newt {n},dragon,{hp},40,byte; tail lash\n" for n in range(rows))
    path.write_text("name,art,hp,speed,moves\n" + "".join(lines))
    queries = 0

    def count(execute: Any, *query: Any) -> Any:
        nonlocal queries
        queries += 1
        return execute(*query)

    with connection.execute_wrapper(count), (path.parent / "report.txt").open("w") as report:
        start = time.perf_counter()
        call_command("catalog", "import", str(path), stdout=report)
        return {"seconds": round(time.perf_counter() - start, 3), "queries": queries}


def run(args: argparse.Namespace) -> dict[str, Any]:
    """For each size, in a new world: adding that many rows, and then changing each of them."""
    results = {}
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ):
        os.environ.update(
            DJANGO_SETTINGS_MODULE="dragons.site.settings", DRAGONS_DATA_DIR=folder, DATABASE_URL=""
        )
        django.setup()
        import_string("dragons.site.prepare.prepare")()
        path = Path(folder) / "monsters.csv"
        for rows in args.rows:
            with transaction.atomic():
                results[f"add_{rows}"] = _import(path, rows, hp=50)
                results[f"change_{rows}"] = _import(path, rows, hp=60)
                transaction.set_rollback(True)
        connection.close()
    return results
