"""The catalog as CSV, XLSX and ZIP files, and its pictures."""

import csv
import io
import zipfile
from collections.abc import Collection, Iterable
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font

from dragons.catalog.draft import Draft
from dragons.catalog.models import Image
from dragons.catalog.tables import PICTURES, TABLES, Table
from dragons.workshop.sheets import cells, formulas

Grid = list[list[Any]]  # The headings, and then the rows.
Rows = dict[str, list[Any]]  # Those of a draft, by table.


def chosen(tables: Iterable[Table], only: Collection[int] | None = None) -> Rows:
    """Every row of these tables, or those of these ids."""
    rows = Draft().rows
    return {
        table.name: [row for pk, row in rows[table.name].items() if only is None or pk in only]
        for table in tables
    }


def grids(rows: Rows) -> dict[str, Grid]:
    columns = {name: TABLES[name].columns for name in rows if name != PICTURES.name}
    return {
        name: [headings, *([cells.shown(row, c) for c in headings] for row in rows[name])]
        for name, headings in columns.items()
    }


def files(rows: Rows, xlsx: bool = False) -> dict[str, bytes]:
    """By path: a CSV file for each table or one workbook for all, and a file for each picture."""
    tables, pictures = grids(rows), rows.get(PICTURES.name, [])
    if xlsx and tables:
        found = {"catalog.xlsx": as_xlsx(tables)}
    else:
        found = {f"{name}.csv": as_csv(grid) for name, grid in tables.items()}
    stored = Image.objects.filter(digest__in=[picture.digest for picture in pictures])
    images = dict(stored.values_list("digest", "webp"))
    return found | {f"{picture.art}.webp": bytes(images[picture.digest]) for picture in pictures}


def as_csv(grid: Grid) -> bytes:
    rows = ([formulas.disarm(c) if isinstance(c, str) else c for c in row] for row in grid)
    csv.writer(file := io.StringIO()).writerows(rows)
    text = file.getvalue()
    # Excel needs the byte-order mark to read anything but ASCII, and scripts are happier without.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def as_zip(contents: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in contents.items():
            archive.writestr(path, content)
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
