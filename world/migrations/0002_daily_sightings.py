from typing import Any

from django.db import migrations
from django.db.models import Count, F, Q


def add_daily_sightings(apps: Any, schema_editor: Any) -> None:
    """The bestiary of 0.1.0 left out what was met in the daily dungeon."""
    alias = schema_editor.connection.alias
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


class Migration(migrations.Migration):
    dependencies = [("world", "0001_initial")]

    operations = [migrations.RunPython(add_daily_sightings)]
