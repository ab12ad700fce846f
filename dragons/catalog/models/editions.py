"""Which state the catalog is in."""

import secrets

from django.db import models

from dragons.web.rows import prepared


class Revision(models.Model):
    """One row, whose token changes with every edit, so that any process can tell."""

    bookkeeping = True

    token = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.token

    @classmethod
    def current(cls) -> str | None:
        return next(iter(_token()), None)

    @classmethod
    def lock(cls) -> str | None:
        """The token, which no one else can then change until the transaction ends."""
        return cls.objects.select_for_update().values_list("token", flat=True).first()

    @classmethod
    def bump(cls, **signal: object) -> None:
        token = secrets.token_hex(16)
        if not cls.objects.update(token=token):
            cls.objects.create(pk=1, token=token)


_token = prepared(lambda: Revision.objects.values_list("token", flat=True))


class Edition(models.Model):
    """A copy of the whole catalog that later edits do not reach. One with no contents is `live`."""

    bookkeeping = True

    contents = models.TextField()

    def __str__(self) -> str:
        return f"Edition {self.pk}"

    @classmethod
    def frozen(cls) -> "models.QuerySet[Edition]":
        return cls.objects.exclude(contents="")

    @classmethod
    def live(cls) -> "Edition":
        """For a hero who is kept apart like a daily's, but plays by the catalog as it is."""
        return cls.objects.filter(contents="").first() or cls.objects.create()
