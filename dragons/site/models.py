import secrets

from django.db import models


def new_cookie_suffix() -> str:
    return f"_{secrets.token_hex(4)}"


class Secret(models.Model):
    """One row: what signs and names cookies. It goes wherever the world goes, as guests must."""

    key = models.TextField()
    cookie_suffix = models.TextField(default=new_cookie_suffix)

    def __str__(self) -> str:
        return "The world's secret key"
