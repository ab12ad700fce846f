from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("heroes", "0003_private_links")]

    operations = [migrations.RenameField("hero", "fight", "battle_code")]
