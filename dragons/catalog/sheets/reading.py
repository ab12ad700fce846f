"""From a file's bytes to sheets."""

import csv
import io
from pathlib import PurePath

from dragons.catalog.sheets.sheet import Sheet
from dragons.catalog.tables import TABLES


def read(filename: str, content: bytes) -> list[Sheet]:
    reader = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), restval="")
    rows = dict(enumerate(reader, 2))
    return [Sheet(filename, TABLES[PurePath(filename).stem], list(reader.fieldnames or ()), rows)]
