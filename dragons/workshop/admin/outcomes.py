"""What follows from an event or a choice, written on its own form and stored as effects."""

from itertools import count
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from dragons.catalog import models, story_checks
from dragons.catalog.limits import MAX_EFFECTS
from dragons.catalog.tables import TABLE_OF, key
from dragons.rules.dungeon import outcome_words
from dragons.rules.dungeon.outcomes import OUTCOMES
from dragons.rules.effects import NOW, Effect
from dragons.workshop.admin.forms import RowForm


def free_name(model: Any, wanted: str) -> str:
    """For a row that the host does not name: this name, with a number if it is taken."""
    taken = set(map(key, model.objects.values_list("name", flat=True)))
    stem = wanted.replace(";", ",")[: model._meta.get_field("name").max_length - 5].strip()
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if key(name) not in taken)


def _pairs(text: str | None) -> list[tuple[str, str]]:
    return [part.partition(" ")[::2] for part in (text or "").split("; ") if part]


class OutcomesInput(forms.Widget):
    """Some actions, each with its amount. Its value reads like "pay 20; mend"."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.label = label

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        pairs = [*_pairs(value), *[("", "")] * MAX_EFFECTS][:MAX_EFFECTS]
        actions = [(a, outcome_words.label(a), each.amount) for a, each in OUTCOMES.items()]
        context = {"name": name, "group": self.label, "pairs": pairs, "actions": actions}
        return render_to_string("workshop/outcomes.html", context)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        typed = []
        for place in range(MAX_EFFECTS):
            action, amount = (data.get(f"{name}_{place}{end}", "") for end in ("", "_amount"))
            if outcome := OUTCOMES.get(action):
                amount = amount.replace(";", ",") if outcome.amount else ""
                typed.append(f"{action} {amount}".strip())
        return "; ".join(typed)

    def id_for_label(self, id_: str) -> str:
        return ""


class OutcomesField(forms.Field):
    def __init__(self, label: str, help_text: str = "") -> None:
        super().__init__(
            label=label, help_text=help_text, required=False, widget=OutcomesInput(label)
        )

    def validate(self, value: str) -> None:
        for action, amount in _pairs(value):
            try:
                size = models.Effect._meta.get_field("amount").clean(amount or 0, None)
            except forms.ValidationError as error:
                message = f"“{outcome_words.label(action)}”: {error.messages[0]}"
                raise forms.ValidationError(message) from None
            for _, why in story_checks.effect(Effect("", NOW, action, size)):
                raise forms.ValidationError(f"“{outcome_words.label(action)}” {why}")


def _effect(action: str, amount: int) -> models.Effect:
    values = {"when": NOW, "action": action, "amount": amount, "retired": False}
    found = models.Effect.objects.filter(**values).order_by("id").first()
    name = "" if found else free_name(models.Effect, outcome_words.label(action, amount))
    return found or models.Effect.objects.create(name=name, **values)


def written(row: Any) -> dict[str, str]:
    """The value of each of a stored row's outcome fields."""

    def listed(where: dict[str, bool]) -> str:
        slots = row.effect_slots.filter(effect__retired=False, **where).select_related("effect")
        effects = (slot.effect for slot in slots)
        return "; ".join(f"{each.action} {each.amount or ''}".strip() for each in effects)

    return {listing.column: listed(listing.where) for listing in TABLE_OF[type(row)].listings}


class WithOutcomes(RowForm):
    """Each of its row's lists of effects is a field of the same name."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial = {**self.initial, **written(self.instance)}

    def _save_m2m(self) -> None:
        for listing in TABLE_OF[type(self.instance)].listings:
            if listing.column in self.changed_data:
                mine = {"owner": self.instance, **listing.where}
                listing.slot.objects.filter(**mine).delete()
                for action, amount in _pairs(self.cleaned_data[listing.column]):
                    listing.slot.objects.create(effect=_effect(action, int(amount or 0)), **mine)
