"""A battle that has ended: its replay, its dice and its review."""

from itertools import pairwise
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from markupsafe import Markup

from battles.live.log import Log
from battles.live.screen import plate
from battles.match import Match
from battles.models import Battle
from battles.records import Record
from battles.review import reviews
from battles.review.charts import Chart, Line, levels
from dragons.rules.ai.review import Review
from dragons.rules.dice import SeededDice, fingerprint
from dragons.rules.refusal import Refused
from dragons.web import limits


def _ended(battle: Battle, what: str) -> tuple[Match, Record]:
    """The battle as it was stored. No round is played again."""
    if not battle.record:
        why = f"This battle is still being fought. Its {what} comes when it ends."
        raise Refused(why, link=battle.get_absolute_url(), label="Watch it live")
    match, record = Match(battle), msgspec.json.decode(battle.record, type=Record)
    match.end(record)
    return match, record


def _heading(match: Match) -> dict[str, Any]:
    reviewed = match.mode.review and bool(match.rounds)
    return {"battle": match.battle, "setup": match.setup, "reviewed": reviewed}


def _names(match: Match) -> list[str]:
    """Two heroes may share a name, and two players may not."""
    seats, fighters = match.setup.seats, match.setup.fighters
    return [s.name if s.player else f.name for s, f in zip(seats, fighters, strict=True)]


@require_safe
def replay(request: HttpRequest, code: str) -> HttpResponse:
    match, record = _ended(get_object_or_404(Battle, code=code), "replay")
    fighters = match.setup.fighters
    start = match.first_health
    health = [start, *(played.health for played in record.rounds)]
    plates = [
        [
            Markup(plate(seat, now[seat], fighter.stats.health, before[seat]))
            for seat, fighter in enumerate(fighters)
        ]
        for before, now in pairwise([start, *health])
    ]
    lines = list(map(Line, _names(match), zip(*health, strict=True)))
    context = {
        "fighter_names": match.names,
        "plates": plates,
        "parts": {f"plate-{seat}": first for seat, first in enumerate(plates[0])}
        | {f"flag-{seat}": "" for seat in range(len(fighters))},
        "log": Markup(Log(match).entries(0, len(record.rounds) + 1)),
        "health": Chart("Health by round", "Round", lines, levels(0, max(map(max, health)))),
    }
    return render(request, "arena/replay.html", _heading(match) | context)


@require_safe
def dice(request: HttpRequest, code: str) -> HttpResponse:
    battle = get_object_or_404(Battle, code=code)
    context: dict[str, Any] = {"fingerprint": fingerprint(battle.seed), "battle": battle}
    if not battle.record:
        return render(request, "arena/dice_live.html", context)
    match, record = _ended(battle, "seed")
    rolls = []
    for number, played in enumerate(record.rounds, 1):
        again = SeededDice(battle.seed, number)
        for index, roll in enumerate(played.rolls):
            rolls.append((number, index, roll, again.roll(roll.sides, roll.purpose)))
    context |= {
        "rolls": rolls,
        "fighters": match.names,
        "wrong": sum(roll.result != recomputed for *_, roll, recomputed in rolls),
        "noted": request.GET.get("noted", "").strip().lower(),
    }
    return render(request, "arena/dice.html", _heading(match) | context)


@require_safe
def review(request: HttpRequest, code: str) -> HttpResponse:
    match, record = _ended(get_object_or_404(Battle, code=code), "review")
    context = _heading(match)
    if not context["reviewed"]:
        why = "Only a duel in which a round was played has a review."
        raise Refused(why, link=reverse("replay", args=[code]), label="Replay", cause="missing")
    findings = reviews.findings_for(match.battle, match.setup, record, limits.address_of(request))
    if findings is None and "waiting" in request.GET:
        return HttpResponse(status=204)
    context |= {"findings": findings, "names": _names(match), "outcome": record.outcome}
    if findings and findings.review:
        # A player reads it from their own side. In a duel a seat is a side.
        side = match.seat_of(request.user.pk) or 0
        context |= {"side": side, "chances": _chances(findings.review, side, _names(match)[side])}
    return render(request, "arena/review.html", context)


def _chances(found: Review, side: int, name: str) -> Chart:
    line = Line(name, [round(100 * (1 - chance if side else chance)) for chance in found.chances])
    return Chart(
        "Chance to win by round", "Round", [line], range(0, 101, 25), "%", 0, found.turning_point
    )
