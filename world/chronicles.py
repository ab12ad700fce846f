"""What carries on between runs: achievements, the book, and the difficulties opened."""

from django.db.models import Max

from dragons.rules.content import Achievement, Catalog, offered
from dragons.rules.dungeon import achievements
from dragons.rules.heroes.hero import Hero
from world import fame
from world.models import Chronicle, Run
from world.place import Place


def of(player_id: int) -> Chronicle:
    return Chronicle.objects.filter(pk=player_id).first() or Chronicle(pk=player_id)


def earned(chronicle: Chronicle) -> dict[int, int]:
    """Each achievement's id, with that of the run that earned it."""
    return dict(chronicle.achievements)


def earned_by(run: Run, catalog: Catalog) -> list[Achievement]:
    runs = earned(of(run.player_id))
    return [each for each in offered(catalog.achievements) if runs.get(each.id) == run.pk]


def hardest_open(player_id: int, catalog: Catalog, adventure_id: int) -> int:
    """A victory opens the next difficulty of its adventure."""
    own = fame.runs_of(catalog, adventure_id).filter(player=player_id)
    won = own.aggregate(n=Max("crown", default=0))
    return min(int(won["n"]), len(offered(catalog.difficulties)))


def add(chronicle: Chronicle, hero: Hero, met: tuple[int, ...]) -> None:
    chronicle.relics = sorted({*chronicle.relics, *(relic.id for relic in hero.relics)})
    chronicle.events = sorted({*chronicle.events, *met})


def write_up(place: Place, hero: Hero) -> list[Achievement]:
    """Enter the run as it stands, and give the achievements that are new."""
    run, journey = place.run, place.route.journey
    chronicle, _ = Chronicle.objects.select_for_update().get_or_create(pk=run.player_id)
    result = achievements.Result(hero, journey, run.depth, run.kills, bool(run.daily_id))
    had = earned(chronicle)
    new = [each for each in achievements.met(result, place.catalog) if each.id not in had]
    chronicle.achievements += [[each.id, run.pk] for each in new]
    add(chronicle, hero, journey.met)
    chronicle.save()
    return new
