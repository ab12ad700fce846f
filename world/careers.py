"""A player's runs, as their profile shows them."""

from typing import NamedTuple

from django.db.models import Count, Max, Min, Q
from msgspec.structs import replace

from dragons.heroes import store
from dragons.heroes.models import Lesson
from dragons.rules.content import Achievement, Catalog, offered
from dragons.rules.heroes.hero import Hero
from world import chronicles
from world.models import Run

SHOWN = 8


class Career(NamedTuple):
    runs: int
    wins: int
    deepest: int | None
    crown: int | None
    quickest: int | None
    achievements: list[Achievement]
    latest: list[tuple[Run, Hero]]  # Each hero has only the picks that make their build.


def of(player_id: int, catalog: Catalog) -> Career | None:
    runs, won = Run.objects.filter(player=player_id, playtest=False), Q(crown__gt=0)
    latest = list(runs.select_related("hero").order_by("-pk")[:SHOWN])
    if not latest:
        return None
    lessons = list(Lesson.objects.filter(hero__in=[run.pk for run in latest]).order_by("id"))

    def built(run: Run) -> Hero:
        own = [lesson for lesson in lessons if lesson.hero_id == run.pk]
        return replace(
            store.bare(run.hero, catalog),
            relics=tuple(catalog.relics[x.relic_id] for x in own if x.relic_id in catalog.relics),
            perks=tuple(catalog.perks[x.perk_id] for x in own if x.perk_id in catalog.perks),
            upgrades=tuple(
                (0, catalog.upgrades[x.upgrade_id]) for x in own if x.upgrade_id in catalog.upgrades
            ),
        )

    totals = runs.aggregate(
        Count("pk"), wins=Count("pk", filter=won), quickest=Min("rounds", filter=won),
        deepest=Max("depth"), hardest=Max("crown"),
    )  # fmt: skip
    earned = chronicles.earned(chronicles.of(player_id))
    return Career(
        runs=totals["pk__count"],
        wins=totals["wins"],
        deepest=totals["deepest"],
        crown=totals["hardest"],
        quickest=totals["quickest"],
        achievements=[each for each in offered(catalog.achievements) if each.id in earned],
        latest=[(run, built(run)) for run in latest],
    )
