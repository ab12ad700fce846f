"""The balance lab's pages. Everything is simulated in worker processes, outside any transaction."""

import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dragons import workers
from dragons.catalog import snapshot
from dragons.catalog.admin.transfer import require
from dragons.catalog.lab import comparing, overview
from dragons.catalog.tables import TABLES
from dragons.rules.content import Catalog
from dragons.rules.refusal import Refused
from dragons.rules.rooms import REGION_ROOMS

QUICK, THOROUGH = 2.0, 20.0  # Seconds of fighting. Starting the workers takes about one more.
PATIENCE = 10  # Seconds to wait for another experiment to end.
CHART_WIDTH, CHART_HEIGHT = 600, 200

_in_use = threading.Lock()


@dataclass
class Experiment(Exception):
    """Raised from a form's transaction, which rolls back, with the catalog that it would make."""

    table: str
    row_id: int
    today: Catalog
    typed: Catalog
    seconds: float


@contextmanager
def _bench() -> Iterator[Executor]:
    """One experiment at a time, so that the lab never takes every thread that serves pages."""
    if not _in_use.acquire(timeout=PATIENCE):
        raise Refused("The lab is busy with another experiment. Try again in a moment.")
    try:
        with workers.pool() as executor:
            yield executor
    finally:
        _in_use.release()


def refusal(request: HttpRequest, reasons: list[str]) -> HttpResponse:
    return render(request, "workshop/lab/refusal.html", {"reasons": reasons})


def try_out(request: HttpRequest, experiment: Experiment) -> HttpResponse:
    try:
        with _bench() as executor:
            results = comparing.compare(**vars(experiment), executor=executor)
    except Refused as refused:
        return refusal(request, [str(refused)])
    measures = [m for m in comparing.MEASURES if any(m in each.readings for each in results)]
    rows = [(each, [each.readings.get(measure) for measure in measures]) for each in results]
    return render(request, "workshop/lab/comparison.html", {"measures": measures, "rows": rows})


def page(request: HttpRequest) -> HttpResponse:
    require(request, TABLES.values(), "view")
    context = admin.site.each_context(request) | {"title": "The balance lab"}
    return render(request, "workshop/lab/overview.html", context)


def _survival(catalog: Catalog, executor: Executor) -> dict[str, Any]:
    curves = overview.survival(catalog, executor)
    regions = int(max(max(curve.depths) for curve in curves) // REGION_ROOMS) + 1
    deepest = regions * REGION_ROOMS
    marks = range(0, deepest + 1, REGION_ROOMS * -(-regions // 10))[1:]

    def points(curve: overview.Survival) -> str:
        shares = ((depth, curve.reaching(depth).value) for depth in range(deepest + 1))
        return " ".join(
            f"{depth * CHART_WIDTH / deepest:.1f},{(1 - share) * CHART_HEIGHT:.1f}"
            for depth, share in shares
        )

    return {
        "curves": [(c, points(c), [c.reaching(depth) for depth in marks]) for c in curves],
        "marks": [(depth, depth * CHART_WIDTH // deepest) for depth in marks],
    }


def _moves(catalog: Catalog, executor: Executor) -> dict[str, Any]:
    uses = overview.uses(catalog, executor)
    return {"rare": [u for u in uses if u.is_rare], "usual": [u for u in uses if not u.is_rare]}


PARTS = {
    "heat": lambda catalog, executor: {"map": overview.heat_map(catalog, executor)},
    "survival": _survival,
    "moves": _moves,
}


def part(request: HttpRequest, name: str) -> HttpResponse:
    require(request, TABLES.values(), "view")
    try:
        with _bench() as executor:
            context = PARTS[name](snapshot.current(), executor)
    except Refused as refused:
        return refusal(request, [str(refused)])
    return render(request, f"workshop/lab/{name}.html", context)
