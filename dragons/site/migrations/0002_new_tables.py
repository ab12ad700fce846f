from django.db import migrations, models

from dragons.site.models import new_cookie_suffix


class Migration(migrations.Migration):
    dependencies = [
        ("dragons", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyBackup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(unique=True)),
                ("started", models.DateTimeField()),
                ("machine", models.TextField()),
                ("folder", models.TextField()),
                ("size", models.BigIntegerField(default=0)),
                ("failure", models.TextField(blank=True)),
            ],
        ),
        # A world that exists keeps the names that its players' cookies have.
        migrations.AddField("secret", "cookie_suffix", models.TextField(default="")),
        migrations.AlterField(
            "secret", "cookie_suffix", models.TextField(default=new_cookie_suffix)
        ),
    ]
