from django.db import models


class Secret(models.Model):
    """One row: the key that signs sessions. It goes wherever the world goes, as guests must."""

    key = models.TextField()

    def __str__(self) -> str:
        return "The world's secret key"
