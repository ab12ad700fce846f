"""Finding the table in a grid of cells: its headings, its rows and which table it is."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from openpyxl.utils import get_column_letter

from dragons.catalog.tables import SHEETS, Table, key
from dragons.workshop.sheets.cells import NUMBER
from dragons.workshop.sheets.sheet import Fault, Rejected, Sheet, refusal

HEADINGS_WITHIN = 20
ALIASES = {"class": "hero_class", "color": "colour", "picture": "art"}
RENAMED = {"moves": {"effect": "stance"}}  # Columns as earlier releases exported them.
Grid = list[list[str]]
# These share columns with moves, perks or items, which an unnamed sheet is likelier to mean.
LOOKALIKES = ("upgrades", "relics", "traits")


def _column(heading: str) -> str:
    words = re.sub(r"[ -]", "_", key(heading))
    return ALIASES.get(words, words)


def headings_row(grid: Grid) -> int | None:
    """The index of the first row with a cell "name". Titles and notes may stand above it."""
    top = enumerate(grid[:HEADINGS_WITHIN])
    return next((index for index, row in top if "name" in map(_column, row)), None)


def table_named(title: str) -> Table | None:
    """The table that a title such as "Moves (2)" names."""
    named = SHEETS.keys() & re.findall("[a-z]+", title.lower())
    return SHEETS[named.pop()] if len(named) == 1 else None


def _renamed(columns: Sequence[str], table: str) -> list[str]:
    return [RENAMED.get(table, {}).get(column, column) for column in columns]


def _table_with(columns: Sequence[str], source: str) -> Table:
    shared = {name: len({*_renamed(columns, name)} & {*t.columns}) for name, t in SHEETS.items()}
    best = [name for name in SHEETS if shared[name] == max(shared.values())]
    best = [name for name in best if name not in LOOKALIKES] or best
    if len(best) > 1:
        message = f"Name the file or the sheet after its table, one of: {', '.join(best)}."
        raise refusal(message, source)
    return SHEETS[best[0]]


def _heading_faults(columns: list[str], table: Table) -> Iterator[tuple[str, str]]:
    absent = [column for column in table.columns if column not in columns]
    for column in dict.fromkeys(filter(None, columns)):
        if column in table.columns:
            if columns.count(column) > 1:
                yield column, "Two columns have this heading."
        elif meant := get_close_matches(column[:60], absent, 1, cutoff=0.75):
            yield column, f"There is no such column. Did you mean “{meant[0]}”?"


def _is_total(row: dict[str, str]) -> bool:
    sums = (cell for column, cell in row.items() if cell and column != "name")
    return key(row["name"]).rstrip("s:") in ("total", "sum") and all(map(NUMBER.fullmatch, sums))


def _ignored(grid: Grid, used: Collection[int]) -> Iterator[str]:
    for at, heading in enumerate(grid[0]):
        if at not in used and (heading or any(any(row[at : at + 1]) for row in grid)):
            yield heading or f"{get_column_letter(at + 1)} (which has no heading)"


def sheet_from(grid: Grid, source: str, table: Table | None) -> Sheet:
    top = headings_row(grid)
    if top is None:
        message = "Found no row of headings with a column “name”." if grid else "The file is empty."
        raise refusal(message, source)
    columns = [_column(heading) for heading in grid[top]]
    table = table or _table_with(columns, source)
    columns = _renamed(columns, table.name)
    faults = [Fault(text, source, top + 1, c) for c, text in _heading_faults(columns, table)]
    places = {column: columns.index(column) for column in table.columns if column in columns}
    rows = {}
    for number, cells in enumerate(grid[top + 1 :], top + 2):
        if not any(cells):
            continue
        if short := next((c for c in columns[len(cells) :] if c in places), None):
            message = "The row ends before this column. Give it a value, or an empty cell."
            faults.append(Fault(message, source, number, short))
            continue
        row = rows[number] = {column: cells[at] for column, at in places.items()}
        if stray := next((cell for cell in cells[len(columns) :] if cell), None):
            message = f"“{stray[:60]}” lies beyond the last heading. Is a comma missing its quotes?"
            faults.append(Fault(message, source, number))
        if _is_total(row):
            faults.append(Fault("This is a row of totals. Remove it.", source, number, "name"))
    if faults:
        raise Rejected(faults)
    return Sheet(source, table, rows, tuple(_ignored(grid[top:], places.values())))
