from typing import Any, ClassVar, get_args

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from dragons.catalog.models import Edition, HeroClass, Item, Move, Perk
from dragons.catalog.models.base import choices
from dragons.heroes.names import MAX_LENGTH, skeleton, tidy, validate_name
from dragons.rules.content import Slot
from dragons.rules.levels import level_for


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(skeleton=skeleton(username or ""))

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(name=tidy(name), **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        return self.create_user(name, password, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    """Someone who plays. A guest is a player who has no password yet."""

    name = models.CharField(max_length=MAX_LENGTH, unique=True, validators=[validate_name])
    skeleton = models.TextField(unique=True, editable=False)
    is_active = models.BooleanField("may play", default=True, help_text="Untick to ban.")
    is_staff = models.BooleanField("may use the admin", default=False)
    joined = models.DateTimeField(default=timezone.now, editable=False)
    seen = models.DateTimeField(null=True, editable=False, db_index=True)
    hero = models.ForeignKey(
        "Hero", models.SET_NULL, null=True, editable=False, related_name="+"
    )  # The one being played.

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.skeleton = skeleton(self.name)
        super().save(**options)

    def clean(self) -> None:
        self.name = tidy(self.name)
        if twin := Player.objects.filter(skeleton=skeleton(self.name)).exclude(pk=self.pk).first():
            same = twin.name.casefold() == self.name.casefold()
            why = "is taken" if same else f"would pass for {twin.name}, which is taken"
            raise ValidationError({"name": ValidationError(f"That name {why}.", code="taken")})

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


class Hero(models.Model):
    """The stored part of `rules.hero.Hero`. Every action locks this row first."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="heroes")
    name = models.CharField(max_length=MAX_LENGTH, validators=[validate_name])
    hero_class = models.ForeignKey(HeroClass, models.PROTECT, verbose_name="class")
    experience = models.PositiveBigIntegerField(help_text="In tenths of a point.")
    health = models.PositiveBigIntegerField()
    mana = models.PositiveBigIntegerField()
    gold = models.PositiveBigIntegerField(default=0)
    strength = models.PositiveIntegerField(default=0, help_text="Skill points spent on it.")
    dexterity = models.PositiveIntegerField(default=0, help_text="Skill points spent on it.")
    intelligence = models.PositiveIntegerField(default=0, help_text="Skill points spent on it.")
    # The code of the battle that the hero is in. One column, so one fight to a hero.
    fight = models.CharField(max_length=16, blank=True, editable=False)
    # What duels and raids paid on the last day that they paid anything.
    paid_on = models.DateField(null=True, editable=False)
    paid = models.PositiveBigIntegerField(default=0, editable=False)
    # Set for a hero of the daily dungeon, who plays by that day's catalog and nowhere else.
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, editable=False)
    born = models.DateTimeField(default=timezone.now, editable=False)
    died = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name_plural = "heroes"

    def __str__(self) -> str:
        return self.name

    @property
    def level(self) -> int:
        return level_for(self.experience)


class Possession(models.Model):
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="possessions")
    # A daily's hero can find an item, or learn a spell, that the host has deleted since morning.
    item = models.ForeignKey(Item, models.PROTECT, db_constraint=False, related_name="+")
    durability = models.PositiveIntegerField(default=0)
    slot = models.CharField(max_length=10, blank=True, choices=choices(get_args(Slot)))

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["hero", "slot"], condition=~models.Q(slot=""), name="one_item_to_a_slot"
            ),
        )

    def __str__(self) -> str:
        return self.item.name


class Lesson(models.Model):
    """Something that a hero has learned: a spell from a scroll, or a perk."""

    hero = models.ForeignKey(Hero, models.CASCADE, related_name="lessons")
    spell = models.ForeignKey(
        Move, models.PROTECT, null=True, db_constraint=False, related_name="+"
    )
    perk = models.ForeignKey(Perk, models.PROTECT, null=True, db_constraint=False, related_name="+")

    def __str__(self) -> str:
        return str(self.spell or self.perk)


class Gate(models.Model):
    """Whether newcomers may join. With no row, they may."""

    open = models.BooleanField("sign-ups are open", default=True)

    class Meta:
        verbose_name = verbose_name_plural = "sign-ups"

    def __str__(self) -> str:
        return "Sign-ups are open" if self.open else "Sign-ups are closed"

    @classmethod
    def is_open(cls) -> bool:
        return not cls.objects.filter(open=False).exists()
