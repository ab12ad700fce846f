"""The world's name, and who may join it."""

import secrets
from datetime import date, timedelta

from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from dragons.web import privacy
from dragons.web.rows import prepared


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
