"""Who has done best."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from dragons.rules.combat.fight import MAX_SIDE
from world.models import RANKING, Run

PLACES = 30
IN_A_PARTY = Q(hero__party__gt="")  # Asked for `party=""`, SQLite would walk every hero.


def hall() -> QuerySet[Run]:
    """The champions and the fallen of the endless dungeon."""
    done = Q(ended__isnull=False) | Q(crown__gt=0)
    return Run.objects.filter(done, ~IN_A_PARTY, daily=None, race=None, player__is_active=True)


def finishers() -> QuerySet[Run]:
    """Those who were in a party when it won or fell."""
    done = Q(crown__gt=0) | ~Q(killer="")
    return Run.objects.filter(done, IN_A_PARTY, player__is_active=True)


def party_hall() -> QuerySet[Run]:
    """One run stands for each party, since its members' have the same figures."""
    earlier = finishers().filter(hero__party=OuterRef("hero__party"), pk__lt=OuterRef("pk"))
    return finishers().exclude(Exists(earlier))


def best_parties(places: int = PLACES) -> list[list[Run]]:
    parties: dict[str, list[Run]] = {run.hero.party: [] for run in best(party_hall(), places)}
    for run in best(finishers().filter(hero__party__in=parties), places * MAX_SIDE):
        parties[run.hero.party].append(run)
    return [members for members in parties.values() if members]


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
