"""The balance lab's pages. Everything is simulated in worker processes, outside any transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dragons.catalog import snapshot
from dragons.catalog.tables import TABLES
from dragons.rules.combat import words
from dragons.rules.content import REGION_ROOMS, Catalog
from dragons.rules.dungeon import achievements, outcome_words
from dragons.rules.refusal import Refused
from dragons.workshop.admin.transfer import require
from dragons.workshop.lab import comparing, measuring, overview, picks, strongest
from dragons.workshop.lab.measuring import TOO_SLOW, Bench

QUICK, THOROUGH = 2.0, 20.0  # Seconds of fighting. Starting the workers takes about one more.
SEARCH = 30.0  # The seconds that a search for loadouts may take.
CHART_WIDTH, CHART_HEIGHT = 600, 200


@dataclass
class Experiment(Exception):
    """Raised from a form's transaction, which rolls back, with the catalog that it would make."""

    table: str
    row_id: int
    today: Catalog
    typed: Catalog
    seconds: float


def refusal(request: HttpRequest, reasons: list[str]) -> HttpResponse:
    return render(request, "workshop/lab/refusal.html", {"reasons": reasons})


def worded(catalog: Catalog, table: str, row_id: int) -> str:
    """A status, an effect or an achievement as players read it. Nothing for any other row."""
    if table == "effects" and row_id in catalog.effects:
        return outcome_words.sentence(catalog.effects[row_id])
    if table == "achievements" and row_id in catalog.achievements:
        return achievements.in_words(catalog.achievements[row_id], catalog)
    if table == "statuses" and (status := catalog.statuses.get(row_id)):
        return f"{status.adjective.capitalize()}: {words.status_rules(status)}."
    return ""


def try_out(request: HttpRequest, experiment: Experiment) -> HttpResponse:
    try:
        with measuring.bench(experiment.seconds) as bench:
            results = comparing.compare(**vars(experiment), bench=bench)
    except Refused as refused:
        return refusal(request, [str(refused)])
    measures = [m for m in comparing.MEASURES if any(m in each.readings for each in results)]
    rows = [(each, [each.readings.get(measure) for measure in measures]) for each in results]
    if not measures:
        return refusal(request, [TOO_SLOW if results else "No one in play can fight with this."])
    context = {"measures": measures, "rows": rows, "edited": experiment.typed != experiment.today}
    context["words"] = worded(experiment.typed, experiment.table, experiment.row_id)
    context["deaths"] = comparing.deaths([s for r in results for s in r.samples], experiment.typed)
    context["exercised"] = any(each.exercised for each in results)
    return render(request, "workshop/lab/comparison.html", context)


def page(request: HttpRequest) -> HttpResponse:
    require(request, TABLES.values(), "view")
    context = admin.site.each_context(request) | {"title": "The balance lab"}
    return render(request, "workshop/lab/overview.html", context)


def _survival(catalog: Catalog, bench: Bench) -> dict[str, Any]:
    curves = overview.survival(catalog, bench)
    furthest = int(max(max(curve.depths) for curve in curves))
    regions = furthest // REGION_ROOMS + 1
    # A winner stops at the end. Drawn past it, they would seem to have died there.
    deepest = furthest if any(curve.ever_won for curve in curves) else regions * REGION_ROOMS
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


def _moves(catalog: Catalog, bench: Bench) -> dict[str, Any]:
    uses, left_out = overview.uses(catalog, bench)
    rare, usual = [u for u in uses if u.is_rare], [u for u in uses if not u.is_rare]
    return {"rare": rare, "usual": usual, "left_out": left_out}


def _picks(catalog: Catalog, bench: Bench) -> dict[str, Any]:
    verdicts = picks.verdicts(catalog, bench)
    return {"odd": [v for v in verdicts if v.word], "usual": [v for v in verdicts if not v.word]}


PARTS: dict[str, Callable[[Catalog, Bench], dict[str, Any]]] = {
    "heat": lambda catalog, bench: {"map": overview.heat_map(catalog, bench)},
    "survival": _survival,
    "adventures": lambda catalog, bench: {"adventures": list(overview.adventures(catalog, bench))},
    "moves": _moves,
    "picks": _picks,
    "loadouts": lambda catalog, bench: {"search": strongest.strongest(catalog, bench)},
}
HEADINGS = {
    "heat": "Classes against monsters",
    "survival": "Survival by depth",
    "adventures": "Adventures",
    "moves": "Moves that are hardly worth picking",
    "picks": "Relics, moves and events that stand out",
}


def part(request: HttpRequest, name: str) -> HttpResponse:
    require(request, TABLES.values(), "view")
    try:
        with measuring.bench(SEARCH if name == "loadouts" else 0) as bench:
            context = PARTS[name](snapshot.current(), bench)
    except Refused as refused:
        context = {"reasons": [str(refused)]}
    context |= {"name": name, "heading": HEADINGS.get(name)}
    return render(request, "workshop/lab/part.html", context)
