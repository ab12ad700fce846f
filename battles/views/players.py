"""The ladder, and each player's profile."""

from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from battles import mode
from battles.arena import ladder
from battles.models.standing import FIRST_RATING
from battles.nights.results import places_of
from battles.review.charts import Chart, Line, levels
from dragons.catalog import snapshot
from dragons.heroes import presence, store
from dragons.heroes.models import Player
from dragons.rules.content import offered
from dragons.web.forms import optional_id
from world import careers


@require_safe
def standings(request: HttpRequest) -> HttpResponse:
    rungs, me = ladder.top(), request.user.pk
    if me and all(rung.player != me for rung in rungs) and (mine := ladder.rung_of(me)):
        rungs.append(mine)
    context = {
        "rungs": rungs,
        "podium": [(n, [rung for rung in rungs if rung.place == str(n)]) for n in (1, 2, 3)],
        "classes": snapshot.current().classes,
        "least": min((rung.rating - rung.margin for rung in rungs), default=0),
        "most": max((rung.rating + rung.margin for rung in rungs), default=0),
    }
    return render(request, "arena/ladder.html", context)


def _rating_chart(rung: ladder.Rung) -> Chart:
    ratings = [round(rating) for rating in ladder.ratings_of(rung.player)]
    duels = rung.won + rung.lost + rung.drawn
    if len(ratings) < ladder.CHARTED:
        ratings.insert(0, round(FIRST_RATING))
    span, first = levels(min(ratings), max(ratings)), max(0, duels + 1 - len(ratings))
    return Chart("Rating by duel", "Duel", [Line("Rating", ratings)], span, first=first)


@require_safe
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    shown = get_object_or_404(Player.objects.select_related("hero"), pk=player_id, is_active=True)
    before = optional_id(request.GET, "before")
    catalog, rung = snapshot.current(), ladder.rung_of(shown.pk)
    battles = ladder.past_battles(shown.pk, request.user.pk, before)
    for row in battles:
        row["started"] = datetime.fromtimestamp(row["started"], UTC)
    context = {
        "shown": shown,
        "hero": store.load(shown.hero, catalog) if shown.hero else None,
        "online": shown.seen and shown.seen > presence.lately(),
        "career": careers.of(shown.pk, catalog),
        "rung": rung,
        "ratings": rung and _rating_chart(rung),
        "verdicts": ladder.recent_verdicts(shown.pk),
        "battles": battles[: ladder.PAGE],
        "older": len(battles) > ladder.PAGE,
        "before": before,
        "nights": places_of(shown.pk, request.user.pk),
        "kinds": dict(mode.choices()),
        "formats": offered(catalog.formats),
    }
    return render(request, "arena/profile.html", context)
