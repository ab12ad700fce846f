from datetime import date, timedelta

from django.db import models, transaction

from dragons.heroes.models import Player

STEP = timedelta(days=3)


class TrustedDate(models.Model):
    """One row: a date that follows the clock's by a few days each day, and so ignores a jump."""

    day = models.DateField()
    moved_on = models.DateField()  # By the clock.

    def __str__(self) -> str:
        return str(self.day)

    @classmethod
    @transaction.atomic
    def follow(cls, today: date) -> date:
        """The earlier of it and today. It starts from the first player's first day."""
        founder = Player.objects.order_by("pk").values_list("joined", flat=True).first()
        first = {"day": founder.date() if founder else today, "moved_on": today}
        trusted, _ = cls.objects.select_for_update().get_or_create(pk=1, defaults=first)
        if trusted.moved_on != today:
            trusted.day += max(-STEP, min(today - trusted.day, STEP))
            trusted.moved_on = today
            trusted.save()
        return min(trusted.day, today)
