from django.db import migrations, models


class Migration(migrations.Migration):
    """Apart from the rows' migration, since PostgreSQL alters no table with checks pending."""

    dependencies = [("heroes", "0003_old_rows")]

    operations = [
        migrations.RemoveField(
            model_name="gate",
            name="open",
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("skeleton", "lookalike"), name="one_of_a_look"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("caseless_skeleton", "lookalike"), name="one_of_a_caseless_look"
            ),
        ),
    ]
