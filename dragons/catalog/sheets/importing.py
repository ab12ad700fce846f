"""Writing sheets into the catalog, wholly or not at all."""

from collections.abc import Iterator

from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from tablib import Dataset

from dragons.catalog.models import Revision
from dragons.catalog.sheets.resource import Change, resource_for
from dragons.catalog.sheets.sheet import Fault, Rejected, Sheet
from dragons.catalog.tables import TABLES, key


def _misshapen(sheet: Sheet, columns: list[str]) -> Iterator[Fault]:
    for column in sheet.columns:
        if column not in columns:
            message = f"There is no such column. The {sheet.table.name} have: {', '.join(columns)}."
            yield Fault(message, sheet.source, column=column)
    first: dict[str, int] = {}
    for number, row in sheet.rows.items():
        if row["name"] and first.setdefault(key(row["name"]), number) != number:
            message = f"Row {first[key(row['name'])]} has this name too."
            yield Fault(message, sheet.source, number, "name")


def write(sheet: Sheet) -> list[Change]:
    """Store one sheet, each row checked on its own. The caller holds the transaction."""
    resource = resource_for(sheet.table)
    if faults := list(_misshapen(sheet, list(resource.fields))):
        raise Rejected(faults)
    cells = ([row[column] for column in sheet.columns] for row in sheet.rows.values())
    result = resource.import_data(Dataset(*cells, headers=sheet.columns))
    for error in (*result.base_errors, *(row.errors[0] for row in result.error_rows)):
        raise error.error
    numbers = list(sheet.rows)
    if result.invalid_rows:
        raise Rejected(
            Fault(text, sheet.source, numbers[row.number - 1], column.replace(NON_FIELD_ERRORS, ""))
            for row in result.invalid_rows
            for column, messages in row.error_dict.items()
            for text in messages
        )
    if resource.changes:
        Revision.bump()
    return resource.changes


@transaction.atomic
def apply(sheets: list[Sheet]) -> list[Change]:
    order = list(TABLES)
    sheets = sorted(sheets, key=lambda sheet: order.index(sheet.table.name))
    return [change for sheet in sheets for change in write(sheet)]
