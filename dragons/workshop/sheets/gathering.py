"""Everything that one import brings, from files, a folder or a ZIP, within the limits of size."""

from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import IO

from dragons.catalog.limits import MAX_PICTURES, MAX_ROWS
from dragons.catalog.models.base import FOLDER
from dragons.catalog.models.pictures import picture_name
from dragons.catalog.tables import PICTURES, Table
from dragons.rules.refusal import Refused
from dragons.workshop import uploads
from dragons.workshop.sheets import reading
from dragons.workshop.sheets.sheet import Fault, Rejected, Sheet, refusal

MAX_BYTES = 100 * reading.MEGABYTE  # Of one import, unpacked.
MAX_MEGAPIXELS = 500
MAX_PARTS = 500  # Of a ZIP. macOS adds a hidden one for each file.
MAX_FOLDERS = 3  # Around a file in a ZIP.
File = tuple[str, IO[bytes]]


def _belongs(path: PurePath) -> bool:
    """Whether a file in a folder or a ZIP is to be read. Lock files and hidden files are not."""
    if path.name.startswith((".", "~")):
        return False
    if f"{path.parent.name.lower()}/" == FOLDER:
        return uploads.is_picture(path)
    return path.suffix.lower() in reading.READERS


def files_at(path: Path) -> Iterator[File]:
    """One file, or the spreadsheets and pictures of a folder."""
    inside = [*path.glob("*"), *path.glob("[Pp]ictures/*")]
    for each in sorted(filter(_belongs, inside)) if path.is_dir() else [path]:
        with each.open("rb") as file:
            yield each.name, file


def _unzipped(name: str, content: bytes, room: int) -> Iterator[tuple[str, bytes]]:
    with reading.undamaged(name):
        archive = reading.archive(name, content, room, MAX_PARTS)
        for part in archive.namelist():
            path = PurePath(part.replace("\\", "/"))
            source = f"{name}/{path}"
            if path.suffix.lower() == ".zip":
                raise refusal("A ZIP inside a ZIP is not opened. Import that one alone.", source)
            if _belongs(path):
                if len(path.parent.parts) > MAX_FOLDERS:
                    raise refusal(f"This lies more than {MAX_FOLDERS} folders deep.", source)
                yield source, archive.read(part)


def _contents(files: Iterable[File]) -> Iterator[tuple[str, bytes]]:
    room = MAX_BYTES
    for name, file in files:
        if len(content := file.read(room + 1)) > room:
            raise refusal(f"One import takes at most {MAX_BYTES // reading.MEGABYTE} MB.", name)
        zipped = name.lower().endswith(".zip")
        found = list(_unzipped(name, content, room)) if zipped else [(name, content)]
        room -= sum(len(each) for _, each in found)
        yield from found


def picture(source: str, content: bytes) -> Sheet:
    try:
        image = uploads.rewritten(content)
    except Refused as refused:
        raise refusal(refused.message, source) from None
    cells = {"name": picture_name(PurePath(source).stem) or "picture", "digest": image.digest}
    return Sheet(source, PICTURES, {0: cells}, image=image)


def read_all(files: Iterable[File], table: Table | None = None) -> list[Sheet]:
    """`table` is assumed where neither a file nor a sheet is named after one."""
    contents = list(_contents(files))
    pictures = [content for name, content in contents if uploads.is_picture(PurePath(name))]
    if len(pictures) > MAX_PICTURES or sum(map(uploads.megapixels, pictures)) > MAX_MEGAPIXELS:
        limits = f"{MAX_PICTURES} pictures, of {MAX_MEGAPIXELS} megapixels in all"
        raise refusal(f"One import takes at most {limits}.")
    sheets: list[Sheet] = []
    faults: list[Fault] = []
    for name, content in contents:
        try:
            if uploads.is_picture(PurePath(name)):
                sheets.append(picture(name, content))
            else:
                sheets += reading.read(name, content, table)
        except Rejected as rejected:
            faults += rejected.faults
        if sum(len(sheet.rows) for sheet in sheets) > MAX_ROWS:
            raise reading.too_large(name)
    if faults or not sheets:
        raise Rejected(faults or [Fault("There is no CSV or XLSX file to import, and no picture.")])
    return sheets
