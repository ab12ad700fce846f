"""The catalog's tables as CSV, XLSX and ZIP files."""

import csv
import io
import zipfile
from collections.abc import Collection, Iterable
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font

from dragons.catalog.draft import Draft
from dragons.catalog.tables import Table
from dragons.workshop.sheets import cells, formulas

Grid = list[list[Any]]  # The headings, and then the rows.


def grids(tables: Iterable[Table], only: Collection[int] | None = None) -> dict[str, Grid]:
    """Each table by its name, with every row or with those of these ids."""
    draft, found = Draft(), {}
    for table in tables:
        rows = (row for pk, row in draft.rows[table.name].items() if only is None or pk in only)
        columns = table.columns
        found[table.name] = [columns, *([cells.shown(row, c) for c in columns] for row in rows)]
    return found


def as_csv(grid: Grid) -> bytes:
    rows = ([formulas.disarm(c) if isinstance(c, str) else c for c in row] for row in grid)
    csv.writer(file := io.StringIO()).writerows(rows)
    text = file.getvalue()
    # Excel needs the byte-order mark to read anything but ASCII, and scripts are happier without.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def as_zip(tables: dict[str, Grid]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, grid in tables.items():
            archive.writestr(f"{name}.csv", as_csv(grid))
    return file.getvalue()


def as_xlsx(tables: dict[str, Grid]) -> bytes:
    """One sheet to a table. Text that starts with = is stored as text."""
    book = Workbook()
    book.remove(book.active)
    for name, grid in tables.items():
        sheet = book.create_sheet(name)
        for row in grid:
            sheet.append([None if cell == "" else cell for cell in row])
        for column in sheet.columns:
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type, cell.quotePrefix = "s", cell.data_type != "s"
            column[0].font = Font(bold=True)
            widest = max(len(str(cell.value)) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(widest + 2, 50)
        sheet.freeze_panes = "B2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
