from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Concat


def name_conversations(apps: Any, schema_editor: Any) -> None:
    battle = apps.get_model("battles", "Battle").objects.filter(pk=OuterRef("battle"))
    page = Concat(Value("/battles/"), Subquery(battle.values("code")), Value("/"))
    lines = apps.get_model("battles", "ChatLine").objects.using(schema_editor.connection.alias)
    lines.update(conversation=page)


class Migration(migrations.Migration):
    dependencies = [("battles", "0008_packs")]

    operations = [
        migrations.AddField("challenge", "games", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField(
            "chatline",
            "conversation",
            models.CharField(default="", max_length=100),
            preserve_default=False,
        ),
        migrations.RunPython(name_conversations),
        migrations.RemoveField("chatline", "battle"),
        migrations.AddIndex(
            "chatline", models.Index(fields=["conversation", "-id"], name="latest_chat_lines")
        ),
    ]
