"""What the catalog's tables share."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, ClassVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models.functions import Lower

from dragons.rules.content import Bonuses, Look

HEX_COLOUR = RegexValidator(r"^#[0-9a-fA-F]{6}\Z", "Write a colour like #c0392b.")
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
SUBJECTS = ("props", "creatures", "clerks", "items")
ANY_SUBJECT = "any"  # As a group of art: all of those, each picture named with its own group.
FOLDER = "pictures/"  # Begins an upload's name in a row's `art`, and its path in a pack.
OWN = "own-"  # Begins an upload's name in a `Look`, which goes on with its digest.
SEPARATOR = ";"  # Between the names of a list, in a spreadsheet's cell.


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def choices(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, value.replace("_", " ")) for value in values]


def _ranged(low: float, high: float, help_text: str) -> dict[str, Any]:
    validators = [MinValueValidator(low), MaxValueValidator(high)]
    return {"validators": validators, "help_text": f"{help_text} From {low:,} to {high:,}."}


def whole(low: int, high: int, help_text: str, **options: Any) -> "models.IntegerField[int, int]":
    return models.IntegerField(**_ranged(low, high, help_text), **options)


def decimal(
    low: float, high: float, help_text: str, **options: Any
) -> "models.FloatField[float, float]":
    return models.FloatField(**_ranged(low, high, help_text), **options)


def optional(
    model: Any, help_text: str, on_delete: Any = models.RESTRICT, **options: Any
) -> "models.ForeignKey[Any, Any]":
    blank = {"null": True, "blank": True, "related_name": "+", **options}
    return models.ForeignKey(model, on_delete, help_text=help_text, **blank)


class Named(models.Model):
    name = models.CharField(max_length=60, help_text="As players read it. Imports match on it.")
    retired = models.BooleanField(
        default=False, help_text="Kept by those who have it, and offered to no one else."
    )

    class Meta:
        abstract = True
        ordering: ClassVar[list[str]] = ["name"]
        constraints: ClassVar[list[models.BaseConstraint]] = [
            models.UniqueConstraint(
                Lower("name"),
                name="%(class)s_name_is_unique",
                violation_error_message="Another row has this name.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def in_play(self) -> bool:
        """A perk or a scroll leaves the game with the move that it teaches."""
        teaches = getattr(self, "teaches", None)
        return not (self.retired or (teaches and teaches.retired))

    @property
    def mention(self) -> str:
        """For the middle of a sentence: the move “fireball”."""
        return f"the {self._meta.verbose_name} “{self}”"

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        errors = {}
        for field in self._meta.fields:
            if isinstance(text := getattr(self, field.attname), str):
                setattr(self, field.attname, text := tidy(text))
                if UNPRINTABLE.search(text):
                    errors[field.name] = "Remove the invisible control character from this text."
        if SEPARATOR in self.name:
            errors["name"] = f"A name cannot contain “{SEPARATOR}”, which separates names in lists."
        if errors:
            raise ValidationError(errors)
        super().clean_fields(exclude)


class Described(Named):
    blurb = models.CharField(max_length=200, blank=True, help_text="A line for players to read.")

    class Meta(Named.Meta):
        abstract = True


class Local(models.Model):
    """A row that can belong to one adventure."""

    adventure = optional(
        "Adventure",
        "It is met in this adventure alone. With none it is common to the world.",
        models.CASCADE,
    )

    class Meta:
        abstract = True


class InABuild(models.Model):
    build = models.CharField(
        max_length=20, blank=True, help_text="The way of playing that it feeds, such as Riposte."
    )

    class Meta:
        abstract = True


def shipped(group: str) -> list[str]:
    if group == ANY_SUBJECT:
        return [f"{each}/{art}" for each in SUBJECTS for art in shipped(each)]
    return sorted(path.stem for path in (settings.TEMPLATE_DIR / "art" / group).glob("*.svg"))


class Picture(Named):
    digest = models.CharField(max_length=32, verbose_name="picture")  # Of its latest image.

    @property
    def art(self) -> str:
        return FOLDER + self.name


def art_path(group: str, art: str, upload: Picture | None = None) -> str:
    if upload:
        return f"{'creatures' if group == ANY_SUBJECT else group}/{OWN}{upload.digest}"
    return art if group == ANY_SUBJECT else f"{group}/{art}"


class Pictured(models.Model):
    art_group: ClassVar[str]

    art = models.CharField(max_length=70, verbose_name="picture")

    class Meta:
        abstract = True

    @property
    def upload_name(self) -> str:
        return self.art.removeprefix(FOLDER) if self.art.startswith(FOLDER) else ""

    @cached_property
    def upload(self) -> Picture | None:
        """`Draft.link_uploads` sets this, with no query."""
        return Picture.objects.filter(name=self.upload_name).first() if self.upload_name else None

    @property
    def art_path(self) -> str:
        return art_path(self.art_group, self.art, self.upload)


class Drawn(Pictured, Described):
    colour = models.CharField(max_length=7, default="#888888", validators=[HEX_COLOUR])
    accent = models.CharField(max_length=7, default="#f0c05a", validators=[HEX_COLOUR])

    class Meta(Described.Meta):
        abstract = True

    @property
    def look(self) -> Look:
        return Look(self.art_path, self.colour.lower(), self.accent.lower())


class Defences(models.Model):
    """The bonuses that monsters have too."""

    protection = decimal(0, 1, "At 1 in all, 25% to 40% of physical damage is taken.", default=0)
    resist_fire = whole(-100, 100, "Percent less fire damage. Counts up to 75.", default=0)
    resist_ice = whole(-100, 100, "Percent less ice damage. Counts up to 75.", default=0)
    resist_lightning = whole(-100, 100, "Percent less lightning. Counts up to 75.", default=0)
    leech = whole(0, 100, "Percent of damage dealt that comes back as health.", default=0)
    thorns = whole(0, 100, "Percent of melee damage taken that is dealt back.", default=0)

    bonus_fields: ClassVar[tuple[str, ...]] = (
        "protection", "resist_fire", "resist_ice", "resist_lightning", "leech", "thorns",
    )  # fmt: skip

    class Meta:
        abstract = True

    @property
    def bonuses(self) -> Bonuses:
        return Bonuses(**{name: getattr(self, name) for name in self.bonus_fields})


class Boons(Defences):
    """Everything that an item or a perk can add to a hero."""

    strength = whole(-100, 100, "Added to Strength.", default=0)
    dexterity = whole(-100, 100, "Added to Dexterity.", default=0)
    intelligence = whole(-100, 100, "Added to Intelligence.", default=0)
    health = whole(-1000, 1000, "Added to full health.", default=0)
    mana = whole(-1000, 1000, "Added to full mana.", default=0)
    speed = whole(-100, 100, "Added to speed.", default=0)
    regain = whole(0, 100, "Mana regained each round.", default=0)
    melee = whole(-100, 500, "Percent more melee damage.", default=0)
    ranged = whole(-100, 500, "Percent more ranged damage.", default=0)
    fire = whole(-100, 500, "Percent more fire damage.", default=0)
    ice = whole(-100, 500, "Percent more ice damage.", default=0)
    lightning = whole(-100, 500, "Percent more lightning damage.", default=0)

    bonus_fields = Bonuses.__struct_fields__

    class Meta:
        abstract = True
