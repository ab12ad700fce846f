from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("heroes", "0008_private_worlds")]

    operations = [
        migrations.AddField(
            "hero", "appearance", models.CharField(blank=True, editable=False, max_length=20)
        )
    ]
