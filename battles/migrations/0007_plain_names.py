from typing import Any

from django.db import migrations, models


def mark_finished(apps: Any, editor: Any) -> None:
    battles = apps.get_model("battles", "Battle").objects.using(editor.connection.alias)
    battles.filter(next_check=None).update(finished=True)


class Migration(migrations.Migration):
    dependencies = [("battles", "0006_statuses_and_effects")]

    operations = [
        migrations.RemoveIndex("battle", "live_battles"),
        migrations.RemoveIndex("battle", "battles_to_watch"),
        migrations.RenameField("standing", "doubt", "deviation"),
        migrations.RenameField("battle", "due", "next_check"),
        migrations.AddField("battle", "finished", models.BooleanField(default=False)),
        migrations.RunPython(mark_finished),
        migrations.AddIndex(
            "battle",
            models.Index(
                fields=["next_check"], condition=models.Q(finished=False), name="live_battles"
            ),
        ),
        migrations.AddIndex(
            "battle",
            models.Index(
                fields=["-id"],
                condition=models.Q(finished=False, listed=True),
                name="battles_to_watch",
            ),
        ),
    ]
