"""Who has done best."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from dragons.rules.combat.fight import MAX_SIDE
from dragons.rules.content import Catalog
from dragons.rules.dungeon import terms
from world.models import RANKING, Run

PLACES = 30
IN_A_PARTY = Q(hero__party__gt="")  # Asked for `party=""`, SQLite would walk every hero.
FINISHED = Q(crown__gt=0) | ~Q(killer="")  # Won or fell, and did not just leave.


def adventure_of(run: Run, catalog: Catalog) -> int:
    return run.adventure_id or terms.original(catalog)


def runs_of(catalog: Catalog, adventure_id: int) -> QuerySet[Run]:
    """Those of an adventure that count, by the rule of `adventure_of`."""
    runs = Run.objects.filter(daily=None, race=None, playtest=False)
    if adventure_id == terms.original(catalog):
        return runs.exclude(adventure__in=catalog.adventures.keys() - {adventure_id})
    return runs.filter(adventure=adventure_id or None)


def hall(catalog: Catalog, adventure_id: int) -> QuerySet[Run]:
    """The champions and the fallen who went alone."""
    done = Q(ended__isnull=False) | Q(crown__gt=0)
    return runs_of(catalog, adventure_id).filter(done, ~IN_A_PARTY, player__is_active=True)


def finishers() -> QuerySet[Run]:
    """Those who were in a party when it won or fell."""
    return Run.objects.filter(FINISHED, IN_A_PARTY, player__is_active=True)


def party_hall(adventure_id: int) -> QuerySet[Run]:
    """One run stands for each party, since its members' have the same figures.

    A hero whom all the others have left fought a lone hero's monsters, and so has no place.
    """
    earlier = finishers().filter(hero__party=OuterRef("hero__party"), pk__lt=OuterRef("pk"))
    mates = Run.objects.filter(hero__party=OuterRef("hero__party")).exclude(pk=OuterRef("pk"))
    alone = Exists(mates) & ~Exists(mates.filter(FINISHED))
    return finishers().filter(~Exists(earlier), ~alone, adventure=adventure_id or None)


def best_parties(adventure_id: int, places: int = PLACES) -> list[list[Run]]:
    parties: dict[str, list[Run]] = {
        run.hero.party: [] for run in best(party_hall(adventure_id), places)
    }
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
