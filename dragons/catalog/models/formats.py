from django.db import models

from dragons.catalog.models.base import Described, whole


class Format(Described):
    position = whole(1, 1000, "Its place in the list. The first is the default.", default=10)
    kits = models.BooleanField(default=False, help_text="Equal kits in place of the heroes' own.")
    dealt = models.BooleanField(default=False, help_text="With kits: each gets a random loadout.")
    health_factor = whole(1, 100, "Everyone's health is multiplied by this.", default=1)
    rated = models.BooleanField(default=False, help_text="Duels count for the ladder.")
    clock = whole(2, 3600, "Seconds to pick a move.", default=60)
