"""Who is asking, and with which hero."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, cast

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.middleware import HtmxDetails

from dragons.heroes.models import Hero, Player
from dragons.rules.refusal import Refused
from dragons.web.redirects import and_back
from dragons.web.rows import prepared

P = ParamSpec("P")


class PlayerRequest(HttpRequest):
    user: Player
    htmx: HtmxDetails


_active_player = prepared(
    lambda pk: Player.objects.select_related("hero").filter(pk=pk, is_active=True)
)


class PlayerBackend(ModelBackend):
    def get_user(self, user_id: int) -> Player | None:
        """With the hero being played, whom every page shows."""
        return next(iter(_active_player(user_id)), None)


def turn_away(request: HttpRequest) -> HttpResponse:
    """Send a stranger to the first page. An action or a fragment is refused instead."""
    if cast(PlayerRequest, request).htmx or request.method == "POST":
        raise Refused("You are signed out.", link=and_back(request, "sign-in"), label="Sign in")
    return redirect(and_back(request, "home"))


def player_required(
    view: Callable[Concatenate[PlayerRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if request.user.is_authenticated:
            return view(cast(PlayerRequest, request), *args, **kwargs)
        return turn_away(request)

    return guarded


def living_hero(request: HttpRequest) -> Hero | None:
    """The one with whom whoever asks would go into a fight, if they have one."""
    hero = request.user.hero if isinstance(request.user, Player) else None
    return hero if hero and not hero.died else None


def playing_hero(request: PlayerRequest) -> Hero:
    if (hero := living_hero(request)) is None:
        link = and_back(request, "home")
        raise Refused("You need a living hero for that.", link=link, label="New hero")
    return hero
