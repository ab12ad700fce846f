"""The daily dungeon's gate and leaderboard. Its rooms are the ordinary pages."""

from datetime import date, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from dragons.catalog import snapshot
from dragons.heroes.access import PlayerRequest, player_required
from dragons.rules.dungeon.route import first_region
from dragons.web.redirects import go_to
from world import daily, fame
from world.models import Daily
from world.views.dungeon import run_left


@require_safe
@player_required
def gate(request: PlayerRequest) -> HttpResponse:
    day, run = daily.today(), daily.current_run(request.user)
    if run and run.daily_id == day:
        return redirect(run)
    context = {
        "day": day,
        "earlier": run,
        "hero_class": daily.class_of(day),
        "twist": daily.twist_of(day),
        "region": first_region(None, snapshot.current()),
        "famous": fame.best(daily.ranked(day), 10),
        "yesterday": day - timedelta(days=1),
    }
    return render(request, "dungeon/daily.html", context)


@require_POST
@player_required
def start(request: PlayerRequest) -> HttpResponse:
    return go_to(request, daily.start(request.user).get_absolute_url())


@require_safe
def board(request: HttpRequest, day: str) -> HttpResponse:
    try:
        when = date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    context = {
        "title": f"Daily dungeon of {when}",
        "famous": fame.best(daily.ranked(when)),
        "earlier": Daily.objects.filter(day__lt=when).order_by("-day").first(),
        "is_daily": True,
        "run": run_left(request),
    }
    return render(request, "dungeon/fame.html", context)
