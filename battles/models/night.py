"""A game night, who has come to it, and its bouts. Its times are Unix seconds, as a battle's."""

from django.db import models

from battles.models.battle import new_code
from battles.naming import GONE
from dragons.catalog.models import Format
from dragons.heroes.models import Player
from dragons.web.links import url

NO_SHOW_SECONDS = 45


class Night(models.Model):
    code = models.CharField(max_length=16, unique=True, default=new_code)
    # The television's own code. "Again" hands it on, and it shows the latest night that has it.
    television = models.CharField(max_length=16, db_index=True, default=new_code)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10)
    format = models.ForeignKey(Format, models.SET_NULL, null=True, related_name="+")
    adventure = models.PositiveBigIntegerField(default=0)  # A race's, by id, or 0 for the first.
    clock = models.PositiveIntegerField()  # Seconds to a round.
    games = models.PositiveSmallIntegerField()  # To a bout, at most.
    minutes = models.PositiveSmallIntegerField()
    # Every change raises it, so of two processes that decide on the same one, only one acts.
    step = models.PositiveIntegerField(default=0)
    draw = models.JSONField(default=list)  # A knockout's entrants.
    opened = models.FloatField()
    started = models.FloatField(null=True)
    until = models.FloatField(null=True)  # When the time is up, if there is a time.
    outage = models.FloatField(default=0)  # When the last one began that `until` makes up for.
    ended = models.FloatField(null=True)
    following = models.CharField(max_length=16, blank=True)  # The code of the next, by "Again".

    class Meta:
        verbose_name = "game night"
        indexes = (models.Index(fields=["id"], condition=models.Q(ended=None), name="open_nights"),)

    def __str__(self) -> str:
        return f"Game night {self.code}"

    def get_absolute_url(self) -> str:
        return url("night", self.code)

    @property
    def television_url(self) -> str:
        return url("television", self.television)


class Entrant(models.Model):
    """It outlives its player's account, so that a bracket stays whole."""

    night = models.ForeignKey(Night, models.CASCADE, db_index=False, related_name="entrants")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, blank=True)  # Or paused, left or removed.
    tally = models.JSONField(default=list)  # What the night's kind counts.
    place = models.PositiveSmallIntegerField(null=True)  # Once the night has ended.

    class Meta:
        constraints = (models.UniqueConstraint(fields=["night", "player"], name="one_entry"),)

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.name if self.player and not self.player.deleted else GONE[0]

    @property
    def struck_off(self) -> bool:
        """Removed, banned or deleted, and so given no place."""
        return self.status == "removed" or not (self.player and self.player.is_active)

    @property
    def gone(self) -> bool:
        return self.status == "left" or self.struck_off


class Bout(models.Model):
    """Two entrants who are to meet, in as many battles as it takes. Players call it a match."""

    night = models.ForeignKey(Night, models.CASCADE, db_index=False, related_name="bouts")
    number = models.PositiveIntegerField()  # In a knockout, its tie's.
    one = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    two = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    called = models.FloatField()  # Since when it has waited for them.
    battle = models.CharField(max_length=16, blank=True)  # The code of the one being fought.
    fought = models.JSONField(default=list)  # The codes of those before it.
    wins = models.JSONField(default=list)  # Each one's, in a series.
    # Empty until it is over. Then won, drawn, walkover, called (by the host) or void.
    result = models.CharField(max_length=10, blank=True)
    winner = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["night", "number"], name="one_bout_a_tie"),)
        indexes = (
            models.Index(fields=["night"], condition=models.Q(result=""), name="open_bouts"),
        )

    def __str__(self) -> str:
        return f"Bout {self.number}"

    @property
    def pair(self) -> tuple[int, int]:
        return self.one_id, self.two_id

    @property
    def deadline(self) -> float:
        """When whoever has not come to it is out."""
        return self.called + NO_SHOW_SECONDS
