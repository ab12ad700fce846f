"""What follows when a player signs out, changes, is banned or is deleted."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import Signal, receiver
from django.http import HttpRequest

from dragons.heroes.models import Hero, Player
from dragons.web import notices

departed = Signal()  # The player with `player_id` is banned or being deleted. It may come again.
discarded = Signal()  # The `hero` alone is about to be deleted.


@receiver(user_logged_out)
def _signed_out(request: HttpRequest, user: Player | None, **signal: Any) -> None:
    if user:
        request.session.flush()  # First, or a socket could come straight back with it.
        notices.revoke(user.pk)


@receiver([post_save, post_delete], sender=Player)
def _changed(instance: Player, **signal: Any) -> None:
    fields = signal.get("update_fields") or {"password"}
    if not signal.get("created") and {"password", "is_active", "name"}.intersection(fields):
        notices.revoke(instance.pk)


@receiver(post_save, sender=Player)
def _banned(instance: Player, **signal: Any) -> None:
    if not instance.is_active:
        departed.send(Player, player_id=instance.pk)


@receiver(post_save, sender=Player)
def _renamed(instance: Player, **signal: Any) -> None:
    """A daily's hero goes by their player's name."""
    if not signal.get("created") and "name" in (signal.get("update_fields") or {"name"}):
        Hero.objects.filter(player=instance).exclude(edition=None).update(name=instance.name)
