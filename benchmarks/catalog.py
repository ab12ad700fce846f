"""The workshop at the catalog's limits: how long each action takes, and holds the write lock."""

import argparse
import io
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any
from unittest.mock import patch

import django
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils.html import strip_tags
from openpyxl import Workbook
from openpyxl.styles import Font
from PIL import Image

from dragons.catalog.limits import MAX_CHANGED, MAX_ENTRIES, MAX_ROWS

MOVES = ("byte", "tail lash", "gnaw", "shiv", "slop", "snap", "pinch", "swoop")
SHIPPED_ENTRIES = 1000  # Room to leave for the shipped lists.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lab", action="store_true", help="also run the lab at its slowest")


@contextmanager
def _transactions() -> Iterator[list[float]]:
    """The length of each one. SQLite's write lock is held for all of it."""
    lengths: list[float] = []
    began, switch = 0.0, connection.set_autocommit

    def timed(autocommit: bool, **options: Any) -> None:
        nonlocal began
        if autocommit:
            lengths.append(time.perf_counter() - began)
        began = time.perf_counter()
        switch(autocommit, **options)

    with patch.object(connection, "set_autocommit", timed):
        yield lengths


def _timed(action: Callable[[], Any], status: int = 302) -> dict[str, float]:
    with _transactions() as lengths:
        start, response = time.perf_counter(), action()
        seconds = time.perf_counter() - start
    if response.status_code != status:
        said = strip_tags(response.text.partition("<h1>")[2]).split()
        raise SystemExit(f"The workshop refused: {' '.join(said)[:2000]}")
    return {"seconds": round(seconds, 3), "lock_ms": round(1000 * max(lengths, default=0))}


def _items(first: int, count: int, price: int) -> bytes:
    rows = (f"Pot {n},helm,helmet,{price}\n" for n in range(first, first + count))
    return ("name,art,type,price\n" + "".join(rows)).encode()


def _monsters(hp: int, moves: tuple[str, ...]) -> bytes:
    listed = ";".join(moves[: (MAX_ENTRIES - SHIPPED_ENTRIES) // MAX_CHANGED])
    rows = (f"Newt {n},dragon,{hp},40,{listed}\n" for n in range(MAX_CHANGED))
    return ("name,art,hp,speed,moves\n" + "".join(rows)).encode()


def _formatted_and_empty() -> bytes:
    book, bold = Workbook(), Font(bold=True)
    book.active.append(["name", "power"])
    for row in book.active.iter_rows(2, MAX_ROWS, 1, 100):
        for cell in row:
            cell.font = bold
    book.save(file := io.BytesIO())
    return file.getvalue()


def _photo() -> bytes:
    """As large as a phone's."""
    Image.effect_noise((4032, 3024), 20).convert("RGB").save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def _edits(host: Client) -> dict[str, Any]:
    def upload(name: str, content: bytes, **button: str) -> Callable[[], Any]:
        data = {"files": SimpleUploadedFile(name, content), **button}
        return lambda: host.post("/admin/import/", data)

    def act(model: str, action: str, query: str) -> Callable[[], Any]:
        rows = apps.get_model("catalog", model).objects.filter(name__startswith=query)
        ids = list(rows.values_list("pk", flat=True)[:MAX_CHANGED])
        data = {"action": action, "_selected_action": ids, "post": "yes"}
        return lambda: host.post(f"/admin/catalog/{model}/", data)

    monsters = upload("monsters.csv", _monsters(50, MOVES), apply="1")
    results = {"add_monsters": _timed(monsters)}
    results["add_a_photo"] = _timed(upload("photo.jpg", _photo(), apply="1"))
    tables = import_module("dragons.catalog.tables").TABLES.values()
    room = MAX_ROWS - 1 - sum(table.model.objects.count() for table in tables)
    for first in range(0, room, MAX_CHANGED):
        items = _items(first, min(MAX_CHANGED, room - first), 5)
        results.setdefault("add_items", _timed(upload("items.csv", items, apply="1")))
    repriced = _items(0, min(MAX_CHANGED, room), 6)
    form = {"name": "Blitz", "position": 9, "health_factor": 1, "clock": 5}
    return results | {
        "preview": _timed(upload("items.csv", repriced), 200),
        "preview_empty_cells": _timed(upload("moves.xlsx", _formatted_and_empty()), 200),
        "change_items": _timed(upload("items.csv", repriced, apply="1")),
        "change_monsters": _timed(upload("monsters.csv", _monsters(60, MOVES[::-1]), apply="1")),
        "save_a_form": _timed(lambda: host.post("/admin/catalog/format/add/", form)),
        "retire": _timed(act("monster", "retire", "Newt")),
        "delete": _timed(act("monster", "delete_selected", "Newt")),
    }


def _lab(host: Client) -> dict[str, Any]:
    """With fights that all reach the round cap."""
    model: Any = apps.get_app_config("catalog").get_model
    model("Monster").objects.update(hp=1_000_000, might=1)
    for name in ("HeroClass", "Kit"):
        model(name).objects.update(hp=10_000)
    model("Revision").bump()
    return {
        f"lab_{part}": _timed(partial(host.get, f"/admin/lab/{part}/"), 200)
        for part in ("heat", "survival", "moves")
    }


def run(args: argparse.Namespace) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ):
        os.environ.update(
            DJANGO_SETTINGS_MODULE="dragons.site.settings", DRAGONS_DATA_DIR=folder, DATABASE_URL=""
        )
        django.setup()
        import_module("dragons.site.prepare").prepare()
        host = Client(headers={"host": "localhost"})
        host.force_login(apps.get_model("heroes", "Player").objects.create_superuser("Host"))
        results = _edits(host) | (_lab(host) if args.lab else {})
        connection.close()
    return results
