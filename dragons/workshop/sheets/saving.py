"""Storing the changed rows of a draft, in a few queries."""

from dataclasses import dataclass
from typing import Any

from dragons.catalog.models import Image
from dragons.catalog.models.base import OWN
from dragons.catalog.tables import TABLES, Table


@dataclass(frozen=True)
class Change:
    """What an import does to one row: (before, after) for each column that differs."""

    table: Table
    row: Any
    new: bool
    cells: dict[str, tuple[Any, Any]]
    image: Image | None = None  # What a picture now shows.

    def __str__(self) -> str:
        if self.new:
            return "new"
        if self.image:
            return "another picture"
        return ", ".join(describe(column, *values) for column, values in self.cells.items())

    @property
    def replaced_art(self) -> str:
        return f"{OWN}{self.cells['digest'][0]}"


def describe(column: str, before: object, after: object) -> str:
    old, new = ("(empty)" if value in (None, "") else value for value in (before, after))
    return f"{column}: {old} -> {new}"


def save(changes: list[Change]) -> None:
    """Lists come last, so that one may name rows of any table. The caller holds the transaction."""
    by_table = [(t, [c for c in changes if c.table is t]) for t in TABLES.values()]
    for table, own in by_table:
        _save_rows(table, own)
    for table, own in by_table:
        _save_lists(table, own)
    for change in changes:  # A picture keeps its old images too, for replays.
        if (image := change.image) and not change.row.images.filter(digest=image.digest).exists():
            image.picture = change.row
            image.save()


def _save_rows(table: Table, changes: list[Change]) -> None:
    for change in changes:
        if change.new:
            change.row.pk = None
        for field in table.relations:  # A row that it names may only now have its id.
            setattr(change.row, field.name, getattr(change.row, field.name))
    # An upsert, because Django's bulk_update spends a CASE expression on every cell.
    table.model.objects.bulk_create(
        [change.row for change in changes if not change.new],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[field.name for field in table.fields],
    )
    table.model.objects.bulk_create([change.row for change in changes if change.new])


def _save_lists(table: Table, changes: list[Change]) -> None:
    for listing in table.listings:
        if owners := [change.row for change in changes if listing.column in change.cells]:
            listing.slot.objects.filter(owner__in=owners, **listing.where).delete()
            listing.slot.objects.bulk_create(
                listing.slot(owner_id=owner.pk, **{f"{listing.target}_id": to.pk}, **listing.where)
                for owner in owners
                for to in getattr(owner, listing.column)
            )
