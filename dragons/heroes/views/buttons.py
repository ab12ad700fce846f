"""Reading the button of an action, and doing it."""

from django import forms
from django.http import Http404

from dragons.heroes.access import PlayerRequest
from dragons.heroes.actions import Actions, Order, do
from dragons.web.forms import cleaned


class OrderForm(forms.Form):
    thing = forms.IntegerField(required=False)
    choice = forms.CharField(required=False, max_length=20)


def order_of(request: PlayerRequest) -> Order:
    asked = cleaned(OrderForm(request.POST))
    return Order(asked["thing"] or 0, asked["choice"])


def do_action(request: PlayerRequest, hero_id: int, known: Actions, action: str) -> str:
    if action not in known:
        raise Http404
    return do(request.user, hero_id, known[action], order_of(request))
