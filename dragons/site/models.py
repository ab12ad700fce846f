import secrets
from pathlib import Path

from django.conf import settings
from django.db import models

MAX_DOWNLOAD = 200 * 10**6  # Bytes. The server holds a whole response in memory.


def new_cookie_suffix() -> str:
    return f"_{secrets.token_hex(4)}"


class Secret(models.Model):
    """One row: what signs and names cookies. It goes wherever the world goes, as guests must."""

    key = models.TextField()
    cookie_suffix = models.TextField(default=new_cookie_suffix)

    def __str__(self) -> str:
        return "The world's secret key"


class DailyBackup(models.Model):
    """The process that adds a day's row takes its backup, into its own data folder."""

    day = models.DateField(unique=True)
    started = models.DateTimeField()
    machine = models.TextField()
    folder = models.TextField()
    size = models.BigIntegerField(default=0)  # Until it is whole.
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.started:%Y-%m-%d-%H%M%S-%f}-daily.sqlite3"

    @staticmethod
    def own_folder() -> Path:
        return Path(settings.DATA_DIR, "backups", "daily")

    @classmethod
    def taken(cls) -> "models.QuerySet[DailyBackup]":
        """The latest first, whatever the clock said."""
        return cls.objects.filter(size__gt=0).order_by("-id")

    @property
    def file(self) -> Path:
        """Where it is, if it is this process's data folder that has it."""
        return self.own_folder() / str(self)

    @property
    def can_be_sent(self) -> bool:
        return self.size <= MAX_DOWNLOAD
