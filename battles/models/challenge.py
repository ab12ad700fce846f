from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.models.battle import Battle, new_code
from dragons.catalog.models import Format, Monster
from dragons.heroes.models import Hero, Player

LINK_LIFETIME = timedelta(days=1)


def tomorrow() -> datetime:
    return timezone.now() + LINK_LIFETIME


class Challenge(models.Model):
    """An invitation to a duel in some format, or to a raid on some elder."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    host = models.ForeignKey(Player, models.CASCADE, related_name="challenges")
    format = models.ForeignKey(Format, models.CASCADE, null=True, related_name="+")
    elder = models.ForeignKey(Monster, models.CASCADE, null=True, related_name="+")
    invited = models.ForeignKey(Player, models.CASCADE, null=True, related_name="invitations")
    listed = models.BooleanField(default=False)
    expires = models.DateTimeField(default=tomorrow, db_index=True)
    closed = models.CharField(
        max_length=10, blank=True, choices=[("cancelled", "cancelled"), ("declined", "declined")]
    )
    battle = models.OneToOneField(Battle, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.host.name}'s {'raid' if self.elder_id else 'challenge'}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.code])

    @property
    def state(self) -> str:
        """One of open, begun, cancelled, declined and expired."""
        if self.battle_id:
            return "begun"
        return self.closed or ("expired" if self.expires <= timezone.now() else "open")


class Member(models.Model):
    """A hero who has taken a seat. The host's comes first."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=["challenge", "player"], name="one_seat_to_a_player"),
        )

    def __str__(self) -> str:
        return self.hero.name
