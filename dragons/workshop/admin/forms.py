"""The form of a catalog row."""

from typing import Any

from django import forms

from dragons.catalog.soundness import Flaw
from dragons.catalog.tables import TABLE_OF, key
from dragons.workshop.sheets.saving import describe


class RowForm(forms.ModelForm[Any]):
    # What the same values broke when they were saved on trial.
    flaws: tuple[Flaw, ...] = ()

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = type(self.instance).objects.exclude(pk=self.instance.pk)
        # The database's own constraint ignores case in ASCII only.
        if key(name) in map(key, others.values_list("name", flat=True)):
            raise forms.ValidationError("Another row has this name.")
        return name

    def clean(self) -> None:
        super().clean()
        mine = TABLE_OF[type(self.instance)].name, key(self.cleaned_data.get("name", ""))
        for flaw in self.flaws:
            here = (flaw.table, key(flaw.name)) == mine and flaw.column in self.fields
            self.add_error(flaw.column if here else None, str(flaw))

    def differences(self) -> list[str]:
        """Each changed field with its old and new value, for the row's history."""
        return [
            describe(name, self._was(name), self.cleaned_data[name]) for name in self.changed_data
        ]

    def _was(self, name: str) -> object:
        field, value = self.fields[name], self.initial.get(name)
        return field.to_python(value) if isinstance(field, forms.ModelChoiceField) else value


def without_delete_link(field: Any) -> Any:
    """The cross beside a list of rows would delete the row itself, where one expects a blank."""
    field.widget.can_delete_related = False
    return field
