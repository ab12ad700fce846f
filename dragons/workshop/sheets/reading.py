"""From CSV and XLSX files to sheets, within the limits of size."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import PurePath
from typing import IO, Any

from openpyxl import load_workbook

from dragons.catalog.limits import MAX_ROWS
from dragons.catalog.models.base import tidy
from dragons.catalog.tables import Table
from dragons.workshop.sheets import formulas
from dragons.workshop.sheets.layout import (
    HEADINGS_WITHIN,
    Grid,
    headings_row,
    sheet_from,
    table_named,
)
from dragons.workshop.sheets.sheet import Rejected, Sheet, refusal

MEGABYTE = 1_000_000
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED = 30 * MEGABYTE
MAX_FILLED = 5 * MEGABYTE  # What a workbook unpacks to, less its empty cells.
MAX_COLUMNS = 100
MAX_PARTS = 100
LIMITS = f"{MAX_BYTES // MEGABYTE} MB a file and {MAX_ROWS:,} rows in all"
# A cell, and then a row, that has a place and a format and nothing in it.
EMPTY = (re.compile(rb'<c r="[^<>]*+(?<=/)>'), re.compile(rb'<row r="[^<>]*+(?:(?<=/)>|></row>)'))
# What zipfile and openpyxl raise on a damaged, encrypted or mislabelled file.
DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError,
    LookupError, SyntaxError, TypeError, ValueError,
)  # fmt: skip


def too_large(source: str) -> Rejected:
    return refusal(f"This is over the limit of {LIMITS}.", source)


def _grid(rows: Iterable[Iterable[str]], source: str) -> Grid:
    grid: Grid = []
    for number, row in enumerate(map(iter, rows), 1):
        cells = [tidy(cell) if cell else "" for cell in islice(row, MAX_COLUMNS)]
        if any(row):
            raise refusal(f"This is over the limit of {MAX_COLUMNS} columns.", source, number)
        if number <= MAX_ROWS + HEADINGS_WITHIN:
            grid.append(cells)
        elif any(cells):
            raise too_large(source)
    return grid


def _csv(source: str, content: bytes, table: Table | None) -> Iterator[Sheet]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise refusal("This is not UTF-8. Save it as “CSV UTF-8” or XLSX.", source, line) from None

    def rows(delimiter: str, strict: bool = False) -> Any:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    def has_headings(delimiter: str) -> bool:
        return headings_row(list(islice(rows(delimiter), HEADINGS_WITHIN))) is not None

    if len(text.splitlines()) > 100 * MAX_ROWS:
        raise too_large(source)
    reader = None
    try:
        reader = rows(next(filter(has_headings, ",;\t"), ","), strict=True)
        grid = _grid((map(formulas.restore, row) for row in reader), source)
    except csv.Error as error:
        message = f"This is not CSV ({error}). Look for a quotation mark that is not closed."
        raise refusal(message, source, reader and reader.line_num) from None
    yield sheet_from(grid, source, table)


def archive(source: str, content: bytes, limit: int, most_parts: int) -> zipfile.ZipFile:
    opened = zipfile.ZipFile(io.BytesIO(content))
    parts = opened.infolist()
    if len(parts) > most_parts or sum(part.file_size for part in parts) > limit:
        message = f"This unpacks to more than {limit // MEGABYTE} MB or {most_parts} parts."
        raise refusal(message, source)
    return opened


def _shown(cell: Any, formula: object, source: str) -> str:
    """What a spreadsheet shows in a cell. A formula that was never worked out is its own text."""
    if cell.value is None:
        return formula if isinstance(formula, str) and cell.data_type != "str" else ""
    if cell.data_type == "e":
        message = f"The cell holds the error {cell.value}."
        raise refusal(message, source, cell.row, cell.column_letter)
    if cell.data_type == "n" and "%" in cell.number_format:
        return f"{cell.value * 100:g}%"
    return str(cell.value)


def _without_empty_cells(source: str, content: bytes) -> IO[bytes]:
    """Formatting whole columns can store a million of them, and openpyxl would parse each."""
    book, file = archive(source, content, MAX_UNPACKED, MAX_PARTS), io.BytesIO()
    with zipfile.ZipFile(file, "w") as lean:
        for name in book.namelist():
            if name.endswith((".xml", ".rels")):
                lean.writestr(name, EMPTY[1].sub(b"", EMPTY[0].sub(b"", book.read(name))))
    if file.tell() > MAX_FILLED:
        message = f"The filled cells unpack to more than {MAX_FILLED // MEGABYTE} MB."
        raise refusal(message, source)
    return file


def _xlsx(source: str, content: bytes, table: Table | None) -> Iterator[Sheet]:
    file = _without_empty_cells(source, content)
    books = [load_workbook(file, True, data_only=only) for only in (True, False)]
    found = False
    for values, typed in zip(*(book.worksheets for book in books), strict=True):
        place = f"{source}, sheet {values.title}"
        values.reset_dimensions()
        typed.reset_dimensions()
        rows = (zip(*pair, strict=True) for pair in zip(values.rows, typed.values, strict=True))
        grid = _grid(((_shown(*cell, place) for cell in row) for row in rows), place)
        width = max(map(len, grid), default=0)
        grid = [row + [""] * (width - len(row)) for row in grid]  # A row ends at its last value.
        named = table_named(values.title)
        if named or headings_row(grid) is not None:
            found = True
            yield sheet_from(grid, place, named or table)
    if not found:
        raise refusal("No sheet has a row of headings with a column “name”.", source)


READERS = {".csv": _csv, ".tsv": _csv, ".xlsx": _xlsx}


@contextmanager
def undamaged(source: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE:
        message = f"This is damaged, or is not really {PurePath(source).suffix}."
        raise refusal(message, source) from None


def read(filename: str, content: bytes, table: Table | None = None) -> list[Sheet]:
    """The sheets in a file. `table` is assumed where neither file nor sheet is named after one."""
    path = PurePath(filename)
    if (reader := READERS.get(path.suffix.lower())) is None:
        raise refusal("Save this as a .csv or an .xlsx file.", filename)
    if len(content) > MAX_BYTES:
        raise too_large(filename)
    with nullcontext() if reader is _csv else undamaged(filename):
        return list(reader(filename, content, table_named(path.stem) or table))
