from django.db import models

from dragons.catalog.models import Format
from dragons.heroes.models import Hero, Player


class Seeker(models.Model):
    """A player who waits for a quick match. Times are Unix seconds."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")
    format = models.ForeignKey(Format, models.CASCADE, db_index=False, related_name="+")
    rating = models.FloatField()
    since = models.FloatField()
    seen = models.FloatField(db_index=True)  # When their page last looked for a foe.

    def __str__(self) -> str:
        return str(self.player)
