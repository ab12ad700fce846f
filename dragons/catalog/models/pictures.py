"""The images of the host's own pictures."""

from base64 import b64encode

from django.db import models
from django.utils.text import slugify

from dragons.catalog.models.base import Picture


def picture_name(text: str) -> str:
    """A name that can be a file's on any system, and a cell's."""
    return slugify(slugify(text, allow_unicode=True)[:50], allow_unicode=True)


class Image(models.Model):
    """A picture as it is, or once was. A battle names the image that it began with."""

    bookkeeping = True

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="images")
    digest = models.CharField(max_length=32, db_index=True)
    webp = models.BinaryField()
    width = models.IntegerField()
    height = models.IntegerField()
    cut_out = models.BooleanField()  # It has a transparent background.

    def __str__(self) -> str:
        return self.digest

    @property
    def data_uri(self) -> str:
        return f"data:image/webp;base64,{b64encode(self.webp).decode()}"
