"""The end of a party's run, or of one member's part in it."""

from django.db.models import Q

from dragons.heroes.access import PlayerRequest
from dragons.heroes.display import ShownHero
from dragons.heroes.store import LoadedHero
from dragons.rules.dungeon import terms
from dragons.web.live_pages import Drawing
from world import chronicles, fame, parties
from world.models import Run
from world.place import route_of


def draw_party_recap(request: PlayerRequest, run: Run, last_rounds: list[list[str]]) -> Drawing:
    party, me = parties.party_of(run.hero.party), ShownHero(LoadedHero(run.hero))
    found = Run.objects.filter(hero__party=party.code, player__deleted=False)
    members = list(found.select_related("hero", "player").order_by("pk"))
    ending = next((each for each in members if each.crown or each.killer), None)
    route = route_of(ending or run, me.catalog)
    hall, ours = fame.party_hall(run.adventure_id or 0), Q(hero__party=party.code)
    context = {
        "request": request,
        "me": me,
        "row": run.hero,
        "run": run,
        "ending": ending,
        "route": route,
        "region": route.region((ending or run).depth),
        "members": [
            (each, ShownHero(LoadedHero(each.hero)), party.deeds.get(str(each.pk), {}))
            for each in members
        ],
        "kinds": terms.classes_for(route.adventure, me.catalog),
        "earned": chronicles.earned_by(run, me.catalog),
        "last_rounds": last_rounds[-1:],  # One of a party's is as long as several of a hero's.
        "rank": ending and hall.filter(ours).exists() and fame.rank(ending, hall.exclude(ours)),
        "famous": fame.best_parties(run.adventure_id or 0, 10),
    }
    return Drawing(
        name="recap",
        path=run.get_absolute_url(),
        title="Victory" if ending and ending.crown else "The party's end",
        context=context,
        layout="dungeon/party_recap.html",
    )
