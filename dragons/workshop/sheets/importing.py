"""Importing sheets, wholly or not at all. Everything but the saving is done in memory."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import transaction

from dragons.catalog import soundness, values
from dragons.catalog.draft import Draft
from dragons.catalog.limits import MAX_CHANGED
from dragons.catalog.models import Revision
from dragons.catalog.tables import TABLES, Table, key
from dragons.workshop.lab import winnable
from dragons.workshop.sheets import cells, saving
from dragons.workshop.sheets.saving import Change
from dragons.workshop.sheets.sheet import Fault, Rejected, Sheet, refusal

Errors = dict[str, list[str]]  # By column.


class Plan:
    """What some sheets would change, and what is wrong with that.

    `faults` are those of single rows. Once there are none, `flaws` are what the whole would break.
    """

    def __init__(self, sheets: list[Sheet]) -> None:
        self.sheets = sorted(sheets, key=lambda sheet: list(TABLES).index(sheet.table.name))
        self.draft = Draft()
        self.changes: list[Change] = []
        self.faults: list[Fault] = []
        self._places: dict[tuple[str, int], tuple[str, int]] = {}
        self.before = self.after = values.build(self.draft)
        known = soundness.flaws(self.draft, self.before)
        # Every new row is there before any is filled in, so that rows can name each other.
        for sheet, row, texts, place in list(self._matched()):
            errors = self._fill(sheet, row, texts)
            self.faults += (Fault(m, *place, c) for c, found in errors.items() for m in found)
        self.flaws: list[Fault] = []
        if not self.faults:
            try:
                self.after = soundness.check(known, self.draft)
            except soundness.Unsound as unsound:
                self.flaws = list(map(self.located, unsound.flaws))

    def _matched(self) -> Iterator[tuple[Sheet, Any, dict[str, str], tuple[str, int]]]:
        for sheet in self.sheets:
            table = sheet.table
            for number, texts in sheet.rows.items():
                name, place = texts["name"], (sheet.source, number)
                row = (name and self.draft.named(table, name)) or self.draft.add(table, name)
                first = self._places.setdefault((table.name, row.pk), place)
                if first is place:
                    yield sheet, row, texts, place
                else:
                    other = f"Row {first[1]} of {first[0]}" if first[1] else first[0]
                    self.faults.append(Fault(f"{other} has this name too.", *place, "name"))

    def _fill(self, sheet: Sheet, row: Any, texts: dict[str, str]) -> Errors:
        table, new, errors = sheet.table, row.pk < 0, defaultdict(list)
        before = {} if new else {column: cells.shown(row, column) for column in texts}
        for column, text in texts.items():
            try:
                if column != "name":  # Matching in another case is no renaming.
                    setattr(row, column, cells.value(table, column, text, self.draft))
            except ValueError as error:
                errors[column].append(str(error))
        after = {column: cells.shown(row, column) for column in texts}
        if errors or after != before:
            self._validate(table, row, errors)
            differing = {c: (before.get(c), v) for c, v in after.items() if v != before.get(c)}
            self.changes.append(Change(table, row, new, differing, sheet.image))
        return errors

    def _validate(self, table: Table, row: Any, errors: Errors) -> None:
        """The admin form's validation, with the draft in place of its queries."""
        for field in table.fields:
            value = getattr(row, field.attname)
            if value in (None, "") and not field.blank:
                errors.setdefault(field.name, ["This column needs a value."])
            elif field.one_to_one:
                for other in self.draft.rows[table.name].values():
                    if other is not row and getattr(other, field.attname) == value:
                        taken = f"“{other}” is for this {field.verbose_name} already."
                        errors.setdefault(field.name, [taken])
        try:
            skipped = {*errors, *(field.name for field in table.relations)}
            row.full_clean(skipped, validate_unique=False, validate_constraints=False)
        except ValidationError as error:
            for column, messages in error.message_dict.items():
                errors[column.replace(NON_FIELD_ERRORS, "")] += messages

    def located(self, flaw: soundness.Flaw) -> Fault:
        """A flaw at the changed row that has it, or else at one that it depends on."""
        changed = {(change.table.name, change.row.pk): change for change in self.changes}
        own = changed.get((flaw.table, flaw.row_id))
        if cause := own or next(filter(None, map(changed.get, flaw.causes)), None):
            column = flaw.column if own else next(iter(cause.cells))
            return Fault(str(flaw), *self._places[cause.table.name, cause.row.pk], column)
        return Fault(str(flaw), self.sheets[0].source)

    @property
    def digest(self) -> str:
        """Differs between two plans unless they make the same changes to the same old values."""
        changes = [(c.table.name, key(c.row.name), c.cells) for c in self.changes]
        return hashlib.sha256(repr(changes).encode()).hexdigest()

    @property
    def tally(self) -> str:
        new = sum(change.new for change in self.changes)
        same = sum(len(sheet.rows) for sheet in self.sheets) - len(self.changes)
        return f"{new:,} new, {len(self.changes) - new:,} changed, {same:,} unchanged."

    @transaction.atomic
    def save(self) -> bool:
        """Store the changes, unless the catalog has been edited since they were planned."""
        if Revision.lock() != self.draft.revision:
            return False
        saving.save(self.changes)
        Revision.bump()
        return True


def checked(sheets: list[Sheet]) -> Plan:
    """The plan of a host's import, or `Rejected` with every fault."""
    plan = Plan(sheets)
    if faults := plan.faults or plan.flaws:
        raise Rejected(faults)
    if (count := len(plan.changes)) > MAX_CHANGED:
        message = f"This adds or changes {count:,} rows. Import at most {MAX_CHANGED} at a time."
        raise refusal(message)
    if unwinnable := list(winnable.flaws(plan.before, plan.after)):
        raise Rejected(map(plan.located, unwinnable))
    return plan


def apply(sheets: list[Sheet]) -> Plan:
    plan = checked(sheets)
    return plan if plan.save() else apply(sheets)
