"""Reading the small forms behind buttons, which only a broken or forged request gets wrong."""

from typing import Any

from django.forms import Form

from dragons.rules.refusal import Refused


def cleaned(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        raise Refused(f"The form's {field} is wrong. {errors[0]}", cause="malformed")
    return form.cleaned_data
