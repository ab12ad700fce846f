"""The form on the first page and on an invitation: a name, a class and a character's name."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

from dragons.catalog import snapshot
from dragons.heroes import accounts, invitations
from dragons.heroes.models import Hero, Invitation, Player
from dragons.heroes.names import MAX_LENGTH, tidy, validate_name
from dragons.rules.content import HeroClass, offered
from dragons.web import limits, privacy


class NameField(forms.CharField):
    def __init__(self, label: str) -> None:
        super().__init__(
            label=label,
            max_length=MAX_LENGTH,
            validators=[validate_name],
            error_messages={"required": "Type a name here."},
            widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
        )

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class JoinForm(forms.Form):
    """Asks a stranger for all three, and a player only about the hero."""

    name = NameField("What's your name?")
    hero_class = forms.TypedChoiceField(coerce=int, error_messages={"required": "Pick a class."})
    hero_name = NameField("Give your character a name")

    def __init__(
        self,
        request: HttpRequest,
        classes: Sequence[HeroClass] = (),
        invitation: Invitation | None = None,
    ) -> None:
        self.request, self.invitation = request, invitation
        self.way: privacy.Way = (
            "invitation" if invitation else privacy.way_in(request.resolver_match)
        )
        self.closed = not (request.user.is_authenticated or privacy.world().admits(self.way))
        # A closed form reads nothing, or its errors would tell a stranger which names are taken.
        super().__init__(request.POST if request.method == "POST" and not self.closed else None)
        self.classes = {entry.id: entry for entry in classes or offered(snapshot.current().classes)}
        field = self.fields["hero_class"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(entry.id, entry.name) for entry in self.classes.values()]
        field.initial = next(iter(self.classes), None)
        if request.user.is_authenticated:
            del self.fields["name"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        try:
            Player(name=name).clean()
        except ValidationError as error:
            raise ValidationError(error.error_dict["name"]) from None
        return name

    def save(self) -> Hero:
        """Make the hero. A stranger becomes a guest, and is signed in."""
        data, user = self.cleaned_data, self.request.user
        if isinstance(user, Player):
            limits.HEROES.spend(user.pk)
            return accounts.create_hero(user, data["hero_name"], self.classes[data["hero_class"]])
        limits.SIGN_UPS.spend(limits.address_of(self.request))
        with transaction.atomic():
            if self.invitation:
                invitations.use(self.invitation)
            guest = accounts.sign_up(data["name"], self.way)
            login(self.request, guest)
            return accounts.create_hero(guest, data["hero_name"], self.classes[data["hero_class"]])
