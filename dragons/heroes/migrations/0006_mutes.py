from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("heroes", "0005_relics_and_upgrades")]

    operations = [
        migrations.AddField("player", "mutes", models.JSONField(default=list, editable=False))
    ]
