import json
from typing import Any

from django.db import migrations


def note_the_growth(apps: Any, editor: Any) -> None:
    """Before the shipped pacing steepens, each run under way notes how strong its monsters are."""
    alias = editor.connection.alias
    pacings = apps.get_model("catalog.Pacing").objects.using(alias)
    if not (pacing := pacings.filter(retired=False).order_by("pk").first()):
        return
    going = apps.get_model("world.Run").objects.using(alias).filter(ended=None, daily=None)
    for depth, journey in set(going.values_list("depth", "journey")):
        toughness = 1 + pacing.health_growth / 100 * (depth - 1)
        might = 1 + pacing.might_growth / 100 * (depth - 1)
        might *= 1 + pacing.region_growth / 100 * ((depth - 1) // 10)
        noted = json.dumps(json.loads(journey) | {"inured": [depth, toughness, might]})
        going.filter(depth=depth, journey=journey).update(journey=noted)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0008_class_stamina"), ("world", "0007_parties")]

    operations = [migrations.RunPython(note_the_growth, migrations.RunPython.noop)]
