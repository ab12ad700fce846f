"""Writing sheets into the catalog, wholly or not at all."""

from collections.abc import Iterator

from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from tablib import Dataset

from dragons.catalog import snapshot, soundness
from dragons.catalog.models import Revision
from dragons.catalog.sheets.resource import Change, resource_for
from dragons.catalog.sheets.sheet import Fault, Rejected, Sheet
from dragons.catalog.soundness import Flaw
from dragons.catalog.tables import TABLES, key


def write(sheet: Sheet) -> tuple[list[Change], list[Fault]]:
    """Store the rows of one sheet that are valid on their own. The caller holds the transaction."""
    if not sheet.rows:
        return [], []
    resource = resource_for(sheet.table)
    cells = ([row[column] for column in sheet.columns] for row in sheet.rows.values())
    result = resource.import_data(Dataset(*cells, headers=sheet.columns))
    for error in (*result.base_errors, *(row.errors[0] for row in result.error_rows)):
        raise error.error
    if resource.changes:
        Revision.bump()
    numbers = list(sheet.rows)
    return resource.changes, [
        Fault(text, sheet.source, numbers[row.number - 1], column.replace(NON_FIELD_ERRORS, ""))
        for row in result.invalid_rows
        for column, messages in row.error_dict.items()
        for text in messages
    ]


def _named_rows(sheets: list[Sheet]) -> Iterator[tuple[tuple[str, str], tuple[str, int]]]:
    """((table, name), (file, row number)) for each row."""
    for sheet in sheets:
        for number, row in sheet.rows.items():
            if row["name"]:
                yield (sheet.table.name, key(row["name"])), (sheet.source, number)


def _repeats(sheets: list[Sheet]) -> Iterator[Fault]:
    seen: dict[tuple[str, str], tuple[str, int]] = {}
    for name, place in _named_rows(sheets):
        if name in seen:
            source, number = seen[name]
            yield Fault(f"Row {number} of {source} has this name too.", *place, "name")
        seen.setdefault(name, place)


def _located(flaws: list[Flaw], sheets: list[Sheet], changes: list[Change]) -> Iterator[Fault]:
    """Each flaw at the changed row that has it, or else at one that it depends on."""
    places = dict(_named_rows(sheets))
    changed = {(change.table.name, change.row.pk): change for change in changes}
    for flaw in flaws:
        own = changed.get((flaw.table, flaw.row_id))
        if cause := own or next(filter(None, map(changed.get, flaw.causes)), None):
            column = flaw.column if own else next(iter(cause.cells))
            yield Fault(str(flaw), *places[cause.table.name, key(cause.row.name)], column)
        else:
            yield Fault(str(flaw), sheets[0].source)


def apply(sheets: list[Sheet], *, dry_run: bool = False) -> list[Change]:
    """Import the sheets, or raise `Rejected` with every fault and change nothing."""
    sheets = sorted(sheets, key=lambda sheet: list(TABLES).index(sheet.table.name))
    if faults := list(_repeats(sheets)):
        raise Rejected(faults)
    changes: list[Change] = []
    with transaction.atomic():
        before = snapshot.current()
        for sheet in sheets:
            written, refused = write(sheet)
            changes += written
            faults += refused
        if faults:
            raise Rejected(faults)
        if flaws := soundness.introduced(before, snapshot.current()):
            raise Rejected(_located(flaws, sheets, changes))
        transaction.set_rollback(dry_run)
    return changes


def tally(sheets: list[Sheet], changes: list[Change]) -> str:
    new = sum(change.new for change in changes)
    same = sum(len(sheet.rows) for sheet in sheets) - len(changes)
    return f"{new:,} new, {len(changes) - new:,} changed, {same:,} unchanged."
