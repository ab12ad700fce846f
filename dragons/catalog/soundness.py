"""What would break the game although every field is within its range.

An import makes its change in a draft, and the admin's forms and actions make theirs in a
transaction. Each asks here what it has broken, and is dropped if the answer is anything at all.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.db import transaction

from dragons.catalog import ignored_values, row_checks, values
from dragons.catalog.draft import Draft
from dragons.catalog.limits import MAX_ENTRIES, MAX_PICTURES, MAX_ROWS
from dragons.catalog.models import Revision
from dragons.catalog.models.base import FOLDER, shipped
from dragons.catalog.tables import TABLE_OF, TABLES, Table
from dragons.rules.combat.effect_checks import Complaints
from dragons.rules.content import Catalog

# What the game needs one of: its table, its role if it has one, and what it is for.
ESSENTIALS = (
    ("classes", None, "class, for new heroes"),
    ("formats", None, "format, for duels"),
    ("regions", None, "region, for the dungeon, that belongs to no adventure"),
    ("clerks", None, "clerk, for the dungeon's shops, who belongs to no adventure"),
    ("pacing", None, "row of pacing, for the dungeon"),
    ("monsters", "dragon", "dragon, for the Dragon Master"),
    ("monsters", "elder", "elder, for raids"),
)


@dataclass(frozen=True)
class Flaw:
    """A flaw of one row, or of a whole table. `causes` are the (table, id) that it relies on."""

    table: str
    column: str
    message: str
    row_id: int | None = None
    name: str = field(default="", compare=False)
    causes: tuple[tuple[str, int], ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        if self.row_id is None:
            return self.message
        return f"The {TABLES[self.table].model._meta.verbose_name} “{self.name}” {self.message}"


class Unsound(Exception):
    def __init__(self, flaws: list[Flaw]) -> None:
        self.flaws = flaws
        super().__init__(" ".join(map(str, flaws)))


def _art(row: Any, drawn: list[str]) -> Complaints:
    if row.upload_name and not row.upload:
        yield "art", f"needs the picture “{row.upload_name}”. Upload it, or import its file too."
    elif not row.upload_name and row.art not in drawn:
        yield "art", f"needs one of these pictures: {', '.join(drawn)}, or {FOLDER}NAME for yours."


def _row_flaws(table: Table, draft: Draft, catalog: Catalog) -> Iterator[Flaw]:
    group = getattr(table.model, "art_group", "")
    drawn = shipped(group) if group else []
    for row in draft.rows[table.name].values():
        complaints: list[tuple[str, str]] = []
        if not row.retired or table.name == "classes":  # Heroes of a retired class still fight.
            complaints += row_checks.complaints(table, row, catalog)
            complaints += ignored_values.complaints(table, row, draft)
        if group and row.art:
            complaints += _art(row, drawn)
        for listing in table.listings:
            if len(getattr(row, listing.column)) > listing.most:
                complaints.append((listing.column, f"can list at most {listing.most}."))
        for column, message in complaints:
            causes = tuple((TABLE_OF[type(r)].name, r.pk) for _, r in table.named_by(row))
            yield Flaw(table.name, column, message, row.pk, row.name, causes)


def _whole_flaws(draft: Draft) -> Iterator[Flaw]:
    for table, role, what in ESSENTIALS:
        rows = draft.rows[table].values()
        common = (row for row in rows if not (row.retired or getattr(row, "adventure", None)))
        if not any(getattr(row, "role", None) == role for row in common):
            causes = tuple((table, row.pk) for row in sorted(rows, key=lambda r: not r.retired))
            yield Flaw(table, "", f"The game needs at least one {what}.", causes=causes)
    if sum(map(len, draft.rows.values())) > MAX_ROWS:
        yield Flaw("", "", f"The catalog holds at most {MAX_ROWS:,} rows.")
    if len(draft.rows["pictures"]) > MAX_PICTURES:
        yield Flaw("", "", f"A world holds at most {MAX_PICTURES} pictures. Delete some first.")
    lists = (
        getattr(row, listing.column)
        for name, table in TABLES.items()
        for listing in table.listings
        for row in draft.rows[name].values()
    )
    if sum(map(len, lists)) > MAX_ENTRIES:
        yield Flaw("", "", f"The catalog's lists hold at most {MAX_ENTRIES:,} entries in all.")


def _pacing_flaws(draft: Draft) -> Iterator[Flaw]:
    """Or retiring the world's row would quietly put an adventure's in its place."""
    rows = draft.rows["pacing"].values()
    worlds = values.worlds_pacing(rows)
    message = (
        f"cannot have “{worlds}” as its own pacing while that is the oldest in play, and so the "
        "whole world's. Keep an older row in play, or leave the adventure's pacing empty."
    )
    causes = tuple(("pacing", row.pk) for row in rows)
    for row in draft.rows["adventures"].values():
        if row.pacing is worlds:
            yield Flaw("adventures", "pacing", message, row.pk, row.name, causes)


def flaws(draft: Draft, catalog: Catalog | None = None) -> list[Flaw]:
    catalog = catalog or values.build(draft)
    of_rows = (flaw for table in TABLES.values() for flaw in _row_flaws(table, draft, catalog))
    return [*of_rows, *_whole_flaws(draft), *_pacing_flaws(draft)]


@lru_cache(maxsize=1)
def _flaws_at(revision: object) -> list[Flaw]:
    return flaws(Draft())


def stored_flaws() -> list[Flaw]:
    return _flaws_at(Revision.current())


def check(known: Collection[Flaw], draft: Draft) -> Catalog:
    """The draft's catalog, or `Unsound` if it has a new flaw. An old one blocks no other edit."""
    catalog, old = values.build(draft), set(known)
    if found := [flaw for flaw in flaws(draft, catalog) if flaw not in old]:
        raise Unsound(found)
    return catalog


@contextmanager
def checked_transaction(judged: Draft | None = None) -> Iterator[None]:
    """A transaction that raises `Unsound` and leaves nothing behind if it breaks the game.

    A change that was `judged` on a draft is judged again only if another has come in between.
    """
    with transaction.atomic():
        revision, known = Revision.lock(), stored_flaws()
        yield
        if judged is None or judged.revision != revision:
            check(known, Draft())
