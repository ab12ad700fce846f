from django.db import models

from battles.models.battle import Battle


class KeptReview(models.Model):
    """A duel's review, which is worked out once."""

    battle = models.OneToOneField(Battle, models.CASCADE, primary_key=True, related_name="+")
    findings = models.TextField()  # A `worker.Findings`, as JSON.

    def __str__(self) -> str:
        return f"Review of {self.battle}"
