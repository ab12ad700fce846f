from typing import Any

from django.db import migrations


def share(apps: Any, editor: Any) -> None:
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


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0002_daily_sightings"),
        ("heroes", "0004_battle_code"),
        ("catalog", "0005_drop_status_names"),
    ]

    operations = [migrations.RunPython(share)]
