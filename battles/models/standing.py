from django.db import models

from battles.models.battle import Battle
from dragons.heroes.models import Player

FIRST_RATING = 1500.0
FIRST_DEVIATION = 350.0
UNPLACED = 0  # The score of a player for whom no duel has counted yet.


class Standing(models.Model):
    """A player's record in rated duels, and the rating that follows from it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    rating = models.FloatField(default=FIRST_RATING)
    deviation = models.FloatField(default=FIRST_DEVIATION)  # One standard deviation.
    score = models.FloatField(default=UNPLACED)  # What the ladder sorts by.
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    seasoning = models.PositiveIntegerField(default=0)  # Rated duels, but for the idle repeats.
    # The last day with a rated duel, and as JSON, how often each foe was fought on it.
    met_on = models.DateField(null=True)
    met = models.TextField(default="{}")
    struck_off = models.BooleanField(default=False)

    class Meta:
        indexes = (models.Index(fields=["-score", "player"], name="ladder"),)
        verbose_name = "ladder standing"

    def __str__(self) -> str:
        return self.player.name


class Result(models.Model):
    """How a duel or a raid ended for one player."""

    pk = models.CompositePrimaryKey("player", "battle")
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="results")
    # No battle is deleted. Under a constraint, SQLite would read every result to pack one.
    battle = models.ForeignKey(
        Battle, models.CASCADE, db_index=False, db_constraint=False, related_name="results"
    )
    verdict = models.CharField(max_length=5)  # won, lost, drawn or void.
    gained = models.PositiveBigIntegerField(default=0)  # Experience, in tenths.
    rating = models.FloatField(null=True)  # Afterwards, if the duel was rated.
    share = models.FloatField(null=True)  # How much of the usual change it made to that.

    class Meta:
        indexes = (
            models.Index(
                fields=["player", "battle", "rating"],
                condition=models.Q(rating__isnull=False),
                name="rated_results",
            ),
        )

    def __str__(self) -> str:
        return self.verdict
