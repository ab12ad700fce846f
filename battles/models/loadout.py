from django.db import models

from dragons.heroes.models import Player
from dragons.rules.content import Loadout
from dragons.rules.heroes import loadouts

NAME_LENGTH = 24


class SavedLoadout(models.Model):
    """A player's own. It names the catalog's rows by a code, so a host can delete any of them."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    code = models.TextField()
    current = models.BooleanField(default=False)  # With none, a player has their class's default.

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["player", "name"], name="one_loadout_of_a_name"),
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(current=True), name="one_current_loadout"
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def loadout(self) -> Loadout:
        return loadouts.decoded(self.code, self.name)
