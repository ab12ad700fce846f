"""The catalog as it is now, and as it was frozen for an edition."""

from functools import lru_cache

import msgspec
from django.db.models.signals import post_save
from django.dispatch import receiver

from dragons.catalog import models, values
from dragons.catalog.draft import Draft
from dragons.rules import content


def read() -> content.Catalog:
    """The catalog as the database holds it now."""
    return values.build(Draft())


@lru_cache(maxsize=1)
def _at(token: object) -> content.Catalog:
    return read()


def current() -> content.Catalog:
    """The catalog, read again only after an edit. Asking costs one small query."""
    return _at(models.Revision.current())


def freeze() -> models.Edition:
    """An edition of the catalog as it is: the last one, unless it has been edited since."""
    contents, last = msgspec.json.encode(current()).decode(), models.Edition.frozen().last()
    if last and last.contents == contents:
        return last
    return models.Edition.objects.create(contents=contents)


def edition(edition_id: int | None) -> content.Catalog:
    """A frozen edition, or the current catalog for none."""
    return (_thaw(edition_id) if edition_id else None) or current()


@lru_cache(maxsize=3)
def _thaw(edition_id: int) -> content.Catalog | None:
    contents = models.Edition.objects.get(pk=edition_id).contents
    return msgspec.json.decode(contents, type=content.Catalog) if contents else None


@receiver(post_save, sender=models.Edition)
def _forget(**signal: object) -> None:
    """SQLite gives out again the id of an edition that was rolled back."""
    _thaw.cache_clear()
