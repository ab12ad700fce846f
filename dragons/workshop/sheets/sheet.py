"""One table's rows as a file holds them, and what can be wrong with them."""

from collections.abc import Iterable
from dataclasses import dataclass

from dragons.catalog.models import Image
from dragons.catalog.tables import Table


@dataclass(frozen=True)
class Sheet:
    """Cells as text, by column, under the row numbers that a spreadsheet shows."""

    source: str
    table: Table
    rows: dict[int, dict[str, str]]
    ignored: tuple[str, ...] = ()  # The file's columns that are not the table's.
    image: Image | None = None  # A picture's file is a sheet of one row, whose number is 0.


@dataclass(frozen=True)
class Fault:
    message: str
    source: str = ""
    row: int | None = None
    column: str = ""

    def __str__(self) -> str:
        place = (
            self.source,
            self.row and f"row {self.row}",
            self.column and f"column {self.column}",
        )
        where = ", ".join(str(part) for part in place if part)
        return f"{where}: {self.message}" if where else self.message


class Rejected(Exception):
    """Files that cannot be imported, with every reason."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__("\n".join(map(str, self.faults)))


def refusal(message: str, source: str = "", row: int | None = None, column: str = "") -> Rejected:
    return Rejected([Fault(message, source, row, column)])
