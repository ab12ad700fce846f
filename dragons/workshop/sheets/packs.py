"""An adventure with all that it uses, on its way to a world that has rows of its own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from dragons.catalog.draft import Draft
from dragons.catalog.models import Choice
from dragons.catalog.tables import OWNED, TABLE_OF, key
from dragons.workshop.sheets.exporting import Rows
from dragons.workshop.sheets.importing import Plan
from dragons.workshop.sheets.saving import Change
from dragons.workshop.sheets.sheet import Rejected, Sheet

COMMON = {"regions": "common_regions", "events": "common_events"}  # An adventure's ticks.


def _owner(row: Any) -> Any:
    """The event or the adventure that a row is part of, if any."""
    return row.event if isinstance(row, Choice) else getattr(row, "adventure", None)


def _used_by(row: Any, draft: Draft) -> Iterator[Any]:
    table = TABLE_OF[type(row)]
    yield from (each for _, each in table.named_by(row))
    yield getattr(row, "upload", None)
    if table.name in ("adventures", "events"):
        for name, rows in draft.rows.items():
            owners = (row, None) if getattr(row, COMMON.get(name, ""), False) else (row,)
            yield from (each for each in rows.values() if _owner(each) in owners)


def rows_of(adventure_id: int) -> Rows:
    """The adventure, what belongs to it, and whatever any of those names."""
    draft = Draft()
    draft.link_uploads()
    found, waiting = set(), [draft.rows["adventures"][adventure_id]]
    while waiting:
        if (row := waiting.pop()) and row not in found:
            found.add(row)
            waiting += _used_by(row, draft)
    tables = {name: [r for r in rows.values() if r in found] for name, rows in draft.rows.items()}
    return {name: rows for name, rows in tables.items() if rows}


def is_pack(sheets: list[Sheet]) -> bool:
    """Adventures with more beside them, but not a whole catalog, which alone has formats."""
    tables = {sheet.table.name for sheet in sheets}
    return tables > {"adventures"} and "formats" not in tables


def claiming_new_rows(sheets: list[Sheet]) -> list[Sheet]:
    """A pack's common rows that the host lacks become its adventure's, and so join no other."""
    names = [row["name"] for s in sheets if s.table.name == "adventures" for row in s.rows.values()]
    if not is_pack(sheets) or len(names) != 1:
        return sheets

    def owned(sheet: Sheet) -> Sheet:
        stored = sheet.table.model.objects.values_list("name", "adventure__name")
        others = {key(name) for name, owner in stored if key(owner or "") != key(names[0])}
        rows = {
            number: row | {"adventure": names[0]}
            for number, row in sheet.rows.items()
            if not row.get("adventure") and key(row["name"]) not in others
        }
        return replace(sheet, rows=sheet.rows | rows)

    return [owned(sheet) if sheet.table.name in OWNED else sheet for sheet in sheets]


@dataclass
class Clash:
    """A row of the host's that a pack would change, or add parts to."""

    row: Any
    changes: list[Change] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"{TABLE_OF[type(self.row)].name}/{self.row.pk}"

    @property
    def title(self) -> str:
        return str(self.row.mention)

    def __str__(self) -> str:
        said = (f"gains “{each.row}”" if each.new else str(each) for each in self.changes)
        return f"{self.title}: {', '.join(said)}"


def clashes(sheets: list[Sheet]) -> list[Clash]:
    """What the host is to be asked. Other imports are there to change rows, and have none."""
    if not is_pack(sheets):
        return []
    if (plan := Plan(sheets)).faults:
        raise Rejected(plan.faults)
    found: dict[Any, Clash] = {}
    for change in plan.changes:
        existing = change.row
        while existing and existing.pk < 0:
            existing = _owner(existing)
        if existing:
            found.setdefault(existing, Clash(existing)).changes.append(change)
    return list(found.values())


def without(sheets: list[Sheet], kept: Iterable[Clash]) -> list[Sheet]:
    """The sheets without what would touch these rows of the host's."""
    left_out = {(c.table.name, key(c.row.name)) for clash in kept for c in clash.changes}

    def wanted(sheet: Sheet) -> dict[int, dict[str, str]]:
        rows = sheet.rows.items()
        return {n: row for n, row in rows if (sheet.table.name, key(row["name"])) not in left_out}

    return [replace(sheet, rows=wanted(sheet)) for sheet in sheets]
