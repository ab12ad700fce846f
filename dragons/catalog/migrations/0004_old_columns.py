from django.db import migrations


class Migration(migrations.Migration):
    """Apart from the rows' migration, since PostgreSQL alters no table with checks pending."""

    dependencies = [("catalog", "0003_old_rows")]

    operations = [
        migrations.RemoveField(
            model_name="move",
            name="status_name",
        ),
    ]
