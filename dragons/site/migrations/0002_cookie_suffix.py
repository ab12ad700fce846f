from django.db import migrations, models

from dragons.site.models import new_cookie_suffix


class Migration(migrations.Migration):
    dependencies = [("dragons", "0001_initial")]

    operations = [
        # A world that exists keeps the names that its players' cookies have.
        migrations.AddField("secret", "cookie_suffix", models.TextField(default="")),
        migrations.AlterField(
            "secret", "cookie_suffix", models.TextField(default=new_cookie_suffix)
        ),
    ]
