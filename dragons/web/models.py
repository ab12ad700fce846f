from django.db import models
from django.utils import timezone


class Intent(models.Model):
    """A press that has been acted on, and the answer that it earned."""

    key = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    browser = models.TextField()  # Its CSRF cookie.
    answer = models.JSONField(null=True)  # Null until there is one.

    def __str__(self) -> str:
        return self.key
