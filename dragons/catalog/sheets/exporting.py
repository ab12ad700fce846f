"""The catalog's tables as CSV, XLSX and ZIP files."""

import io
import zipfile
from collections.abc import Iterable
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font
from tablib import Dataset

from dragons.catalog.sheets import formulas
from dragons.catalog.sheets.resource import resource_for
from dragons.catalog.tables import Table


def dataset(table: Table, queryset: Any = None) -> Dataset:
    resource = resource_for(table)
    data = resource.export(resource.rows(queryset))
    data.title = table.name
    return data


def as_csv(data: Dataset) -> bytes:
    rows = ([formulas.disarm(c) if isinstance(c, str) else c for c in row] for row in data)
    text: str = Dataset(*rows, headers=data.headers).export("csv")
    # Excel needs the byte-order mark to read anything but ASCII, and scripts are happier without.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def as_zip(datasets: Iterable[Dataset]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for data in datasets:
            archive.writestr(f"{data.title}.csv", as_csv(data))
    return file.getvalue()


def as_xlsx(datasets: Iterable[Dataset]) -> bytes:
    """One sheet to a table. Tablib would store text that starts with = as a formula."""
    book = Workbook()
    book.remove(book.active)
    for data in datasets:
        sheet = book.create_sheet(data.title)
        for row in (data.headers, *data):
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
