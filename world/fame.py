"""Who has gone deepest."""

from django.db.models import Q, QuerySet

from world.models import Run

PLACES = 30


def hall() -> QuerySet[Run]:
    """The fallen of the endless dungeon."""
    return Run.objects.filter(daily=None, ended__isnull=False, player__is_active=True)


def best(runs: QuerySet[Run], places: int = PLACES) -> list[Run]:
    """By depth, then by kills, then by who set out first."""
    ordered = runs.select_related("hero__hero_class", "player").defer("last_rounds")
    return list(ordered.order_by("-depth", "-kills", "pk")[:places])


def rank(run: Run, runs: QuerySet[Run]) -> int:
    ahead = Q(kills__gt=run.kills) | Q(kills=run.kills, pk__lt=run.pk)
    return runs.filter(Q(depth__gt=run.depth) | Q(ahead, depth=run.depth)).count() + 1
