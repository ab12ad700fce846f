"""Between a cell's text and a field's value."""

import re
from pathlib import PureWindowsPath
from typing import Any
from unicodedata import normalize

from django.db import models

from dragons.catalog.draft import Draft
from dragons.catalog.models.base import FOLDER, SEPARATOR, shipped
from dragons.catalog.models.pictures import picture_name
from dragons.catalog.tables import PICTURES, TABLE_OF, Table, key
from dragons.workshop.uploads import is_picture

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
    return text


def _art(group: str, text: str, draft: Draft) -> str:
    """A shipped picture's name, or an upload's, which may be written as its file's is."""
    path = PureWindowsPath(text.lower())  # It takes either slash.
    name = picture_name(path.stem if is_picture(path) else path.name)
    if is_picture(path) or f"{path.parent}/" == FOLDER:
        return FOLDER + name
    own = draft.named(PICTURES, name)
    return own.art if own and text.lower() not in shipped(group) else text.lower()


def value(table: Table, column: str, text: str, draft: Draft) -> Any:
    """What a cell means: a plain value, or rows of the draft. An empty one means the default."""
    if column == "art" and text:
        return _art(table.model.art_group, text, draft)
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
