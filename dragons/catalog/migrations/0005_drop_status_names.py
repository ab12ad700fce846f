from django.db import migrations


class Migration(migrations.Migration):
    """Apart from the rows' migration, since PostgreSQL alters no table with checks pending."""

    dependencies = [("catalog", "0004_statuses_as_rows")]

    operations = [migrations.RemoveField("move", "status_name")]
