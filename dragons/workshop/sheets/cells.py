"""Between a cell's text and a field's value."""

import re
from typing import Any
from unicodedata import normalize

from django.db import models

from dragons.catalog.draft import Draft
from dragons.catalog.models.base import SEPARATOR
from dragons.catalog.tables import TABLE_OF, Table, key

YES, NO = ("1", "1.0", "true", "yes", "y", "x"), ("0", "0.0", "false", "no", "n")
NUMBER = re.compile(r"[+-]?(\d{1,20}[.,]?\d{0,20}|[.,]\d{1,20})(e[+-]?\d{1,2})?", re.IGNORECASE)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,]\d{3})+")


def split(names: str) -> list[str]:
    return [name.strip() for name in names.split(SEPARATOR) if name.strip()]


def truth(text: str) -> bool:
    if key(text) not in YES + NO:
        raise ValueError(f"Write yes or no (or 1 or 0), not “{text}”.")
    return key(text) in YES


def number(text: str, whole: bool) -> float:
    """A number with a decimal point or comma. A mark that might group thousands is refused."""
    digits = re.sub(r"(?<=\d) (?=\d{3}\b)", "", normalize("NFKC", text)).replace("−", "-")
    if GROUPED.fullmatch(digits) and (whole or "," in digits):
        raise ValueError(
            f"“{text}” can be read in two ways. Write it with no mark between thousands."
        )
    if not NUMBER.fullmatch(digits):
        raise ValueError(f"“{text}” is not a number. Write digits alone, such as 40 or 0.5.")
    value = float(digits.replace(",", "."))
    if whole and not value.is_integer():
        raise ValueError(f"“{text}” is not a whole number.")
    return int(value) if whole else value


def _plain(field: Any, text: str) -> Any:
    if not text:
        return field.get_default()
    if field.choices:
        options = {key(str(option)): option for option, _ in field.choices}
        if key(text) not in options:
            raise ValueError(f"“{text}” is not one of: {', '.join(options)}.")
        return options[key(text)]
    if isinstance(field, models.BooleanField):
        return truth(text)
    if isinstance(field, models.IntegerField):
        percent = "percent" in str(field.help_text).lower()
        return number(text.rstrip(" %") if percent else text, whole=True)
    if isinstance(field, models.FloatField):
        return number(text, whole=False)
    return text.lower() if field.name == "art" else text


def value(table: Table, column: str, text: str, draft: Draft) -> Any:
    """What a cell means: a plain value, or rows of the draft. An empty one means the default."""
    if (model := table.references.get(column)) is None:
        return _plain(table.model._meta.get_field(column), text)

    def find(name: str) -> Any:
        if row := draft.named(TABLE_OF[model], name):
            return row
        raise ValueError(f"There is no {model._meta.verbose_name} named “{name}”.")

    if isinstance(table.defaults[column], list):
        return [find(name) for name in split(text)]
    return find(text) if text else None


def as_cell(value: Any) -> Any:
    if isinstance(value, list):
        return f"{SEPARATOR} ".join(map(str, value))
    if isinstance(value, models.Model):
        return str(value)
    if isinstance(value, bool):
        return int(value)
    return "" if value is None else value


def shown(row: Any, column: str) -> Any:
    """A column of a draft's row, as a number or a text."""
    return as_cell(getattr(row, column, None))
