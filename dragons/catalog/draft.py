"""The catalog's rows in memory, where they can be changed and judged without a write lock."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from dragons.catalog.models import Revision
from dragons.catalog.tables import PICTURED, PICTURES, TABLE_OF, TABLES, Table, key


class Draft:
    """Every row, by table and id, oldest first.

    Each column is an attribute of its row, a list too, and holds the draft's own rows.
    """

    def __init__(self) -> None:
        while True:
            self.revision = Revision.current()
            self.rows: dict[str, dict[int, Any]] = {
                name: {row.pk: row for row in table.model.objects.order_by("id")}
                for name, table in TABLES.items()
            }
            lists = {name: list(_lists(table)) for name, table in TABLES.items()}
            if Revision.current() == self.revision:  # Or an edit came between two of the queries.
                break
        for name, table in TABLES.items():
            self._link(table, lists[name])

    def _link(self, table: Table, lists: list[dict[int, list[int]]]) -> None:
        rows = self.rows[table.name].values()
        for field in table.relations:
            targets = self.rows[TABLE_OF[field.related_model].name]
            for row in rows:
                field.set_cached_value(row, targets.get(getattr(row, field.attname)))
        for listing, ids in zip(table.listings, lists, strict=True):
            targets = self.rows[TABLE_OF[listing.model].name]
            for row in rows:
                setattr(row, listing.column, [targets[pk] for pk in ids[row.pk]])

    def link_uploads(self) -> None:
        """Give each row the upload that its `art` names by now, if there is one."""
        for table in PICTURED:
            for row in self.rows[table].values():
                row.upload = self.named(PICTURES, row.upload_name) if row.upload_name else None

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], Any]:
        return {(t, key(row.name)): row for t, rows in self.rows.items() for row in rows.values()}

    def named(self, table: Table, name: str) -> Any:
        return self._by_name.get((table.name, key(name)))

    def add(self, table: Table, name: str) -> Any:
        """A new row of defaults. Its id is negative until it is saved."""
        row = table.model(pk=-1 - len(self.rows[table.name]), name=name)
        for listing in table.listings:
            setattr(row, listing.column, [])
        self.rows[table.name][row.pk] = self._by_name[table.name, key(name)] = row
        return row


def _lists(table: Table) -> Iterator[dict[int, list[int]]]:
    for listing in table.listings:
        ids = defaultdict(list)
        slots = listing.slot.objects.filter(**listing.where)
        for owner, target in slots.values_list("owner", listing.target):
            ids[owner].append(target)
        yield ids
