"""Drawing a run that has ended."""

from typing import Any

from django.db.models import Q
from django.urls import reverse

from dragons.heroes.access import PlayerRequest
from dragons.heroes.display import ShownHero
from dragons.heroes.store import LoadedHero
from dragons.rules.dungeon import terms
from dragons.web.live_pages import Drawing
from world import chronicles, courses, daily, fame, parties
from world.models import Run
from world.place import route_of


def draw_recap(request: PlayerRequest, run: Run, last_rounds: list[list[str]]) -> Drawing:
    me = ShownHero(LoadedHero(run.hero))
    context: dict[str, Any] = {
        "request": request,
        "me": me,
        "row": run.hero,
        "run": run,
        "earned": chronicles.earned_by(run, me.catalog),
    }
    if run.hero.party:
        context |= _of_party(run, me, last_rounds)
        won = context["ending"] and context["ending"].crown
        title, layout = "Victory" if won else "The party's end", "party_recap"
    else:
        context |= _of_hero(run, me, last_rounds)
        won = run.crown and not run.killer
        title, layout = "Victory" if won else f"Here lies {run.hero.name}", "recap"
    return Drawing(
        name="recap",
        path=run.get_absolute_url(),
        title=title,
        context=context,
        layout=f"dungeon/{layout}.html",
    )


def _of_hero(run: Run, me: ShownHero, last_rounds: list[list[str]]) -> dict[str, Any]:
    route = route_of(run, me.catalog)
    if day := run.daily_id:
        rivals, board = daily.ranked(day), reverse("daily-board", args=[day])
    else:
        rivals = fame.hall(me.catalog, fame.adventure_of(run, me.catalog))
        board = reverse("fame", query={"run": run.pk})
    return {
        "route": route,
        "region": route.region(run.depth),
        "rank": fame.rank(run, rivals) if rivals.filter(pk=run.pk).exists() else None,
        "famous": fame.best(rivals, 10),
        "board": board,
        "result": daily.result_line(run, me.hero.hero_class) if day else "",
        "graves": courses.graves(run, run.depth)[run.depth, run.door],
        "last_rounds": last_rounds,
        "today": daily.today(),
    }


def _of_party(run: Run, me: ShownHero, last_rounds: list[list[str]]) -> dict[str, Any]:
    """There is no `ending` for a member who has left a party that goes on."""
    party, ours = parties.party_of(run.hero.party), Q(hero__party=run.hero.party)
    found = Run.objects.filter(ours, player__deleted=False)
    members = list(found.select_related("hero", "player").order_by("pk"))
    ending = next((each for each in members if each.crown or each.killer), None)
    route, hall = route_of(ending or run, me.catalog), fame.party_hall(run.adventure_id or 0)
    return {
        "ending": ending,
        "route": route,
        "region": route.region((ending or run).depth),
        "members": [
            (each, ShownHero(LoadedHero(each.hero)), party.deeds.get(str(each.pk), {}))
            for each in members
        ],
        "kinds": terms.classes_for(route.adventure, me.catalog),
        "last_rounds": last_rounds[-1:],  # One of a party's is as long as several of a hero's.
        "rank": ending and hall.filter(ours).exists() and fame.rank(ending, hall.exclude(ours)),
        "famous": fame.best_parties(run.adventure_id or 0, 10),
    }
