from django.db import models

from dragons.catalog.models.base import Defences, Described, Drawn, decimal, whole
from dragons.catalog.models.effects import EffectSlot
from dragons.catalog.models.moves import MoveSlot


class Monster(Drawn, Defences):
    art_group = "creatures"

    role = models.CharField(
        max_length=10,
        default="monster",
        choices=[
            ("monster", "monster: met in the dungeon"),
            ("dragon", "dragon: brought to duels by the Dragon Master"),
            ("elder", "elder: fought by a party in a raid"),
            ("master", "master: the dungeon's last boss, who thinks and shows no intent"),
        ],
    )
    hp = whole(1, 1_000_000, "Health, before any growth with depth.")
    speed = whole(0, 1000, "Decides who acts first at equal priority.")
    base_exp = whole(0, 1_000_000, "Experience in points. Its victor gains 20%.", default=50)
    might = decimal(1, 1000, "At 10 its moves deal their power, at 20 twice that.", default=10)
    tactic = models.CharField(
        max_length=10,
        default="random",
        choices=[
            ("random", "random: any move"),
            ("cycle", "cycle: each move in turn"),
            ("brute", "brute: the strongest move that is ready"),
            ("wary", "wary: guards and heals when its side is hurt"),
            ("hunter", "hunter: goes for the weakest hero"),
        ],
        help_text="How it picks in the dungeon and in raids.",
    )
    min_level = whole(1, 1000, "For a dragon: the lowest hero level it meets.", default=1)
    max_level = whole(1, 1000, "The highest, or empty for no limit.", null=True, blank=True)
    boss = models.BooleanField(default=False, help_text="Drawn at the size of a boss.")
    says = models.CharField(max_length=200, blank=True, help_text="Its line as a fight begins.")


class MonsterMove(MoveSlot):
    owner = models.ForeignKey(Monster, models.CASCADE, related_name="move_slots")
    enraged = models.BooleanField(
        default=False,
        help_text="Once enraged, as at half health, it uses only the moves ticked here.",
    )


class MonsterEffect(EffectSlot):
    owner = models.ForeignKey(Monster, models.CASCADE, related_name="effect_slots")


class Trait(Described):
    """What sets an elite apart. Its name goes before the monster's, so is an adjective."""


class TraitEffect(EffectSlot):
    owner = models.ForeignKey(Trait, models.CASCADE, related_name="effect_slots")
