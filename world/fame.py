"""Who has done best."""

from django.db.models import Q, QuerySet

from world.models import RANKING, Run

PLACES = 30


def hall() -> QuerySet[Run]:
    """The champions and the fallen of the endless dungeon."""
    done = Q(ended__isnull=False) | Q(crown__gt=0)
    return Run.objects.filter(done, daily=None, player__is_active=True)


def best(runs: QuerySet[Run], places: int = PLACES) -> list[Run]:
    """By the difficulty won, depth, a winner's rounds, kills, and then who set out first."""
    ordered = runs.select_related("hero__hero_class", "player").defer("journey")
    return list(ordered.order_by(*RANKING, "pk")[:places])


def rank(run: Run, runs: QuerySet[Run]) -> int:
    ahead = Q(pk__lt=run.pk)
    for key in reversed(RANKING):
        column = key.removeprefix("-")
        value, better = getattr(run, column), "lt" if key == column else "gt"
        ahead = Q((f"{column}__{better}", value)) | Q(ahead, (column, value))
    return runs.filter(ahead).count() + 1
