"""Between a cell's text and a field's value."""

from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from import_export.widgets import Widget

from dragons.catalog.tables import key

SEPARATOR = ";"
TRUTHS = dict.fromkeys(("1", "true", "yes", "y", "x"), True) | dict.fromkeys(
    ("0", "false", "no", "n"), False
)


def split(names: str) -> list[str]:
    return [name.strip() for name in names.split(SEPARATOR) if name.strip()]


class Value(Widget):  # type: ignore[misc]
    """A plain field. An empty cell is the field's default."""

    def __init__(self, field: Any) -> None:
        super().__init__()
        self.field = field
        self.form_field = field.formfield()

    def clean(self, value: str, row: object = None, **kwargs: object) -> Any:
        if not value:
            if self.field.has_default() or self.field.blank:
                return self.field.get_default()
            raise ValueError("This cell cannot be empty.")
        if self.field.get_internal_type() == "BooleanField":
            if key(value) not in TRUTHS:
                raise ValueError(f"Write yes or no (or 1 or 0), not “{value}”.")
            return TRUTHS[key(value)]
        if self.field.choices:
            options = {key(str(option)): option for option, _ in self.field.choices}
            if key(value) not in options:
                raise ValueError(f"“{value}” is not one of: {', '.join(options)}.")
            return options[key(value)]
        try:
            return self.form_field.to_python(value)
        except ValidationError as error:
            raise ValueError(f"{error.messages[0]} The cell holds “{value}”.") from None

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
