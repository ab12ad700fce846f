"""Between a cell's text and a field's value."""

import re
from functools import cached_property
from typing import Any
from unicodedata import normalize

from django.db import models
from import_export.widgets import Widget

from dragons.catalog.models.base import SEPARATOR
from dragons.catalog.tables import key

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


class Value(Widget):  # type: ignore[misc]
    """A plain field. An empty cell is the field's default."""

    def __init__(self, field: Any) -> None:
        super().__init__()
        self.field = field
        self.options = {key(str(option)): option for option, _ in field.choices or ()}

    def clean(self, value: str, row: object = None, **kwargs: object) -> Any:
        if not value:
            return self.field.get_default()
        if self.options:
            if key(value) not in self.options:
                raise ValueError(f"“{value}” is not one of: {', '.join(self.options)}.")
            return self.options[key(value)]
        if isinstance(self.field, models.BooleanField):
            return truth(value)
        if isinstance(self.field, models.IntegerField):
            percent = "percent" in str(self.field.help_text).lower()
            return number(value.rstrip(" %") if percent else value, whole=True)
        if isinstance(self.field, models.FloatField):
            return number(value, whole=False)
        return value.lower() if self.field.name == "art" else value

    def render(self, value: Any, **kwargs: object) -> Any:
        return int(value) if isinstance(value, bool) else value


class Name(Widget):  # type: ignore[misc]
    """A row of another table, by name."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    @cached_property
    def known(self) -> dict[str, Any]:
        return {key(row.name): row for row in self.model.objects.all()}

    def find(self, name: str) -> Any:
        if key(name) not in self.known:
            raise ValueError(f"There is no {self.model._meta.verbose_name} named “{name}”.")
        return self.known[key(name)]

    def clean(self, value: str, row: object = None, **kwargs: object) -> Any:
        return self.find(value) if value else None

    def render(self, value: Any, **kwargs: object) -> str:
        return value.name if value else ""


class Names(Name):
    """Rows of another table, in order."""

    def clean(self, value: str, row: object = None, **kwargs: object) -> Any:
        return [self.find(name) for name in split(value)]

    def render(self, value: Any, **kwargs: object) -> str:
        return f"{SEPARATOR} ".join(row.name for row in value or ())
