from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="standing",
            options={"verbose_name": "ladder standing"},
        ),
        migrations.AddField(
            model_name="result",
            name="share",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="met",
            field=models.TextField(default="{}"),
        ),
        migrations.AddField(
            model_name="standing",
            name="met_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="seasoning",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="struck_off",
            field=models.BooleanField(default=False),
        ),
        migrations.RunSQL(
            "UPDATE battles_standing SET seasoning = won + lost + drawn", migrations.RunSQL.noop
        ),
    ]
