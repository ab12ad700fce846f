"""Ids in addresses and forms. Django hands a foreign key any number, and SQLite overflows."""

from django import forms
from django.urls.converters import IntConverter

DIGITS = 18  # Within a 64-bit column.


class IdConverter(IntConverter):
    regex = f"[0-9]{{1,{DIGITS}}}"


class IdField(forms.IntegerField):
    def __init__(self, *, required: bool = True) -> None:
        super().__init__(required=required, min_value=1, max_value=10**DIGITS - 1)
