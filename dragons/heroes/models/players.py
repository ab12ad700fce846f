"""Accounts."""

from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from dragons.heroes.names import MAX_LENGTH, as_typed, caseless, skeletons, tidy, validate_name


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
