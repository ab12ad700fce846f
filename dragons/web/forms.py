"""Reading the small forms behind buttons, which only a broken or forged request gets wrong."""

from typing import Any

from django.forms import Form
from django.http import QueryDict

from dragons.rules.refusal import Refused
from dragons.web.ids import IdField


def cleaned(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        raise Refused(f"The form's {field} is wrong. {errors[0]}", cause="malformed")
    return form.cleaned_data


def edited(data: QueryDict) -> dict[str, Any]:
    """The fields that differ from the form's `opened`, so that a stale one undoes nothing."""
    opened = QueryDict(data.get("opened", ""))
    return {name: value for name, value in data.items() if value != opened.get(name)}


def optional_id(data: QueryDict, name: str) -> int | None:
    form = Form(data)
    form.fields[name] = IdField(required=False)
    found: int | None = cleaned(form)[name]
    return found
