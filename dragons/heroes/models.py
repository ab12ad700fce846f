import secrets
from datetime import date, timedelta
from typing import Any, ClassVar, Self, get_args

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from dragons.catalog.models import Edition, HeroClass, Item, Move, Perk, Relic, Upgrade
from dragons.catalog.models.base import choices
from dragons.heroes.names import MAX_LENGTH, as_typed, caseless, skeletons, tidy, validate_name
from dragons.rules.content import Slot
from dragons.rules.heroes.levels import level_for
from dragons.web import privacy
from dragons.web.rows import prepared


class PlayerManager(BaseUserManager["Player"]):
    def passing_for(self, name: str) -> models.QuerySet["Player"]:
        alike = models.Q(name=name, **skeletons(name), _connector=models.Q.OR)
        return self.filter(alike, deleted=False)

    def named(self, name: str) -> "Player | None":
        """The one player whose name this is, in any case. Never one whose name only looks alike."""
        near = list(self.passing_for(tidy(name)))
        for form in (tidy, caseless, as_typed):
            if found := [player for player in near if form(player.name) == form(name)]:
                return found[0] if len(found) == 1 else None
        return None

    def get_by_natural_key(self, username: str | None) -> "Player":
        if player := self.named(username or ""):
            return player
        raise self.model.DoesNotExist

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(name=tidy(name), **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        self.model(name=name).clean()
        return self.create_user(name, password, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    """Someone who plays. A guest is a player who has no password yet."""

    name = models.CharField(max_length=MAX_LENGTH, unique=True, validators=[validate_name])
    skeleton = models.TextField(editable=False)
    caseless_skeleton = models.TextField(editable=False)
    # Not 0 for a name that was allowed when it was taken, and now passes for an earlier one.
    lookalike = models.PositiveBigIntegerField(default=0, editable=False)
    is_active = models.BooleanField("may play", default=True, help_text="Untick to ban.")
    is_staff = models.BooleanField("may use the admin", default=False)
    deleted = models.BooleanField(default=False, editable=False)  # Until its last rows have gone.
    links_revoked = models.PositiveIntegerField(default=0, editable=False)
    mutes = models.JSONField(default=list, editable=False)  # Players' ids, or `mutes.EVERYONE`.
    joined = models.DateTimeField(default=timezone.now, editable=False)
    seen = models.DateTimeField(null=True, editable=False, db_index=True)
    hero = models.ForeignKey(
        "Hero", models.SET_NULL, null=True, editable=False, related_name="+"
    )  # The one being played.

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    class Meta:
        indexes = (
            models.Index(fields=["id"], condition=models.Q(deleted=True), name="deleted_players"),
        )
        constraints = (
            models.UniqueConstraint(fields=["skeleton", "lookalike"], name="one_of_a_look"),
            models.UniqueConstraint(
                fields=["caseless_skeleton", "lookalike"], name="one_of_a_caseless_look"
            ),
        )

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        vars(self).update(skeletons(self.name))
        super().save(**options)

    def clean(self) -> None:
        self.name = tidy(self.name)
        twins = Player.objects.passing_for(self.name)
        if twins.filter(pk=self.pk, name=self.name).exists():
            return  # A name once given is kept.
        if twin := twins.exclude(pk=self.pk).first():
            same = caseless(twin.name) == caseless(self.name)
            why = "is taken" if same else f"would pass for {twin.name}, which is taken"
            raise ValidationError({"name": ValidationError(f"That name {why}.", code="taken")})

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


class LinkUse(models.Model):
    """A session that began with a private link, and ends if that is revoked."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40)

    def __str__(self) -> str:
        return f"A use of the link of player {self.player_id}"


class Heroes(models.QuerySet["Hero"]):
    def lasting(self) -> Self:
        """Those that a player can play as: none that was made for one daily or one party."""
        # Asked for `party=""`, SQLite would walk every hero by that index.
        return self.filter(edition=None).exclude(party__gt="")


class Hero(models.Model):
    """The stored part of `rules.hero.Hero`. Every action locks this row first."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="heroes")
    name = models.CharField(max_length=MAX_LENGTH, validators=[validate_name])
    hero_class = models.ForeignKey(HeroClass, models.PROTECT, verbose_name="class")
    appearance = models.CharField(max_length=20, blank=True, editable=False)  # `rules.appearance`.
    experience = models.PositiveBigIntegerField(help_text="In tenths of a point.")
    health = models.PositiveBigIntegerField()
    mana = models.PositiveBigIntegerField()
    gold = models.PositiveBigIntegerField(default=0)
    strength = models.PositiveIntegerField(default=0, help_text="Skill points spent on it.")
    dexterity = models.PositiveIntegerField(default=0, help_text="Skill points spent on it.")
    intelligence = models.PositiveIntegerField(default=0, help_text="Skill points spent on it.")
    # The ids of the relics on offer, and of the moves that stay out of fights.
    offer = models.JSONField(default=list, editable=False)
    shelved = models.JSONField(default=list, editable=False)
    # The code of the battle that the hero is in. One column, so one fight to a hero.
    battle_code = models.CharField(max_length=16, blank=True, editable=False)
    # What duels and raids paid on the last day that they paid anything.
    paid_on = models.DateField(null=True, editable=False)
    paid = models.PositiveBigIntegerField(default=0, editable=False)
    # Set for a hero of the daily dungeon, who plays by that day's catalog and nowhere else.
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, editable=False)
    # The code of the party for whose one run the hero was made.
    party = models.CharField(max_length=16, blank=True, db_index=True, editable=False)
    born = models.DateTimeField(default=timezone.now, editable=False)
    died = models.DateTimeField(null=True, editable=False)

    objects = Heroes.as_manager()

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
    """Something that a hero has gained: a spell, a perk, a relic, or the upgrade of a spell."""

    hero = models.ForeignKey(Hero, models.CASCADE, related_name="lessons")
    spell = models.ForeignKey(
        Move, models.PROTECT, null=True, db_constraint=False, related_name="+"
    )
    perk = models.ForeignKey(Perk, models.PROTECT, null=True, db_constraint=False, related_name="+")
    relic = models.ForeignKey(
        Relic, models.PROTECT, null=True, db_constraint=False, related_name="+"
    )
    upgrade = models.ForeignKey(
        Upgrade, models.PROTECT, null=True, db_constraint=False, related_name="+"
    )

    def __str__(self) -> str:
        return str(self.upgrade or self.spell or self.perk or self.relic)


class Gate(models.Model):
    """One row: the host's settings for the world. With none, it is open."""

    name = models.CharField(
        "name of the world",
        max_length=40,
        default=privacy.GAME,
        help_text="At the top of every page. Strangers see it too.",
    )
    welcome = models.CharField(
        "welcome line", max_length=160, blank=True, help_text="On the first page, and at the camp."
    )
    entry = models.CharField(
        "the world is",
        max_length=10,
        default=privacy.OPEN,
        choices=[
            (privacy.OPEN, "Open: anyone may look and join"),
            (privacy.BY_INVITATION, "By invitation: only players may look, and the invited join"),
            (privacy.CLOSED, "Closed: only players may look, and no one joins"),
        ],
    )
    links_let_in = models.BooleanField(
        "a player's challenge, party or game-night link is an invitation too",
        default=False,
        help_text="Any player can then bring in anyone, for as long as their link is open.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "name and sign-ups"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def world(cls) -> privacy.World:
        return privacy.World(*next(iter(_gates()), ()))


_gates = prepared(lambda: Gate.objects.order_by("pk").values_list(*privacy.World._fields))


def new_invitation_code() -> str:
    return secrets.token_hex(16)


def in_a_week() -> date:
    return timezone.localdate() + timedelta(days=7)


class Invitation(models.Model):
    """A link from the host, which lets some newcomers into a private world."""

    code = models.CharField(max_length=32, unique=True, default=new_invitation_code, editable=False)
    note = models.CharField("for", max_length=60, blank=True, help_text="Only the admin shows it.")
    uses = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="How many may join by it."
    )
    used = models.PositiveSmallIntegerField(default=0, editable=False)
    last_day = models.DateField(default=in_a_week, help_text="It ends at midnight, UTC.")
    revoked = models.BooleanField(default=False, help_text="Those who have joined stay.")
    makes_admin = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("first-admin" if self.makes_admin else "invite", args=[self.code])

    @property
    def fault(self) -> str:
        """Why it lets no one in, as words to follow its name."""
        if self.revoked:
            return "was revoked"
        if self.used >= self.uses:
            return "is used up"
        return "has expired" if self.last_day < timezone.localdate() else ""
