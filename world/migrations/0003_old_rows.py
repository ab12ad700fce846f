"""Bring the runs that 0.1.0 stored up to date."""

import json
from typing import Any

from django.db import migrations
from django.db.models import Count, F, OuterRef, Q, Subquery


def add_daily_sightings(apps: Any, editor: Any) -> None:
    """The bestiary of 0.1.0 left out what was met in the daily dungeon."""
    alias = editor.connection.alias
    enemies, pages = (
        apps.get_model("world", m).objects.using(alias) for m in ("Enemy", "Sighting")
    )
    monsters = apps.get_model("catalog", "Monster").objects.using(alias).values("pk")
    met = enemies.filter(room__run__daily__isnull=False, monster__in=monsters).order_by()
    tally = met.values_list("room__run__player", "monster").annotate(
        kills=Count("pk", filter=Q(slain=True))
    )
    for player, monster, kills in tally:
        if not pages.filter(player=player, monster=monster).update(kills=F("kills") + kills):
            pages.create(player_id=player, monster_id=monster, kills=kills)


def share_editions(apps: Any, editor: Any) -> None:
    """0.1.0 copied the catalog for every daily dungeon, whether or not it had been edited."""
    editions, dailies, heroes = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("catalog.Edition", "world.Daily", "heroes.Hero")
    )
    kept = None
    for pk in list(editions.order_by("pk").values_list("pk", flat=True)):
        edition = editions.get(pk=pk)
        if kept and edition.contents == kept.contents:
            dailies.filter(edition=edition).update(edition=kept)
            heroes.filter(edition=edition).update(edition=kept)
            edition.delete()
        else:
            kept = edition


def begin_journeys(apps: Any, editor: Any) -> None:
    """A run under way meets the Dragon Master after its third dragon, or else after its next.

    It also notes how strong its monsters are, before the shipped pacing steepens.
    """
    alias = editor.connection.alias
    pacing = apps.get_model("catalog.Pacing").objects.using(alias).order_by("pk")
    pacing = pacing.filter(retired=False).first()
    going = apps.get_model("world.Run").objects.using(alias).filter(ended=None, daily=None)
    for depth in set(going.values_list("depth", flat=True)):
        journey: dict[str, Any] = {"finale": max(3, (depth - 1) // 10 + 1)}
        if pacing:
            toughness = 1 + pacing.health_growth / 100 * (depth - 1)
            might = 1 + pacing.might_growth / 100 * (depth - 1)
            might *= 1 + pacing.region_growth / 100 * ((depth - 1) // 10)
            journey["inured"] = [depth, toughness, might]
        going.filter(depth=depth).update(journey=json.dumps(journey))


def find_last_battles(apps: Any, editor: Any) -> None:
    """A run kept its last rounds as sentences, with its hero's name. It now names their battle."""
    runs = apps.get_model("world.Run").objects.using(editor.connection.alias)
    battles = apps.get_model("battles.Battle").objects.using(editor.connection.alias)
    fatal = battles.filter(kind="delve", record__contains='["died",')
    for code, setup in fatal.values_list("code", "setup").iterator():
        runs.filter(pk=json.loads(setup)["seats"][0]["hero"]).update(last_battle=code)


def rename_daily_heroes(apps: Any, editor: Any) -> None:
    heroes = apps.get_model("heroes.Hero").objects.using(editor.connection.alias)
    player = apps.get_model("heroes.Player").objects.filter(pk=OuterRef("player"))
    heroes.exclude(edition=None).update(name=Subquery(player.values("name")))


def convert(apps: Any, editor: Any) -> None:
    add_daily_sightings(apps, editor)
    share_editions(apps, editor)
    begin_journeys(apps, editor)
    find_last_battles(apps, editor)
    rename_daily_heroes(apps, editor)


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0003_old_rows"),
        ("catalog", "0003_old_rows"),
        ("world", "0002_new_tables"),
    ]

    operations = [migrations.RunPython(convert)]
