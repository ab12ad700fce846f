"""A world's cookies. They are all that a guest has, so none is dropped by accident.

Beside the session, a browser keeps a spare key for each of its guests: that of their private link.
So whatever replaces the session, there is a way back.
"""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from dragons.heroes.models import Player
from dragons.heroes.private_links import KEY, key_of, owner_of

SPARE_KEYS = 20


def name_cookies(suffix: str) -> None:
    """Cookies ignore ports, so two worlds on one machine must not use the same names."""
    settings.SESSION_COOKIE_NAME = f"dragons_session{suffix}"
    settings.CSRF_COOKIE_NAME = f"csrftoken{suffix}"


def _cookie_for(purpose: str) -> str:
    """A name of this world's own, even if its suffix is empty."""
    return f"dragons_{purpose}_{salted_hmac(purpose, settings.SESSION_COOKIE_NAME).hexdigest()[:8]}"


class MessageStorage(CookieStorage):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.cookie_name = _cookie_for("messages")


def _spare_keys(request: HttpRequest) -> dict[int, str]:
    found = list(KEY.finditer(request.COOKIES.get(_cookie_for("guests"), "")))
    return {int(key[1]): key[0] for key in found[-SPARE_KEYS:]}


def _store(response: HttpResponse, keys: dict[int, str]) -> None:
    response.set_cookie(
        _cookie_for("guests"),
        ".".join(keys.values()),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget_guest(request: HttpRequest, response: HttpResponse, player_id: int) -> None:
    if (keys := _spare_keys(request)).pop(player_id, None):
        _store(response, keys)


def waiting_guests(request: HttpRequest) -> list[tuple[Player, str]]:
    """The other guests who have played in this browser, each with their key."""
    keys = [key for pk, key in _spare_keys(request).items() if pk != request.user.pk]
    return [(guest, key) for key in keys if (guest := owner_of(key)) and guest.is_active]


def banned_player(request: HttpRequest) -> Player | None:
    """Who this browser would be signed in as, but for a ban."""
    if request.user.is_authenticated or SESSION_KEY not in request.session:
        return None
    return Player.objects.filter(pk=request.session[SESSION_KEY], deleted=False).first()


class SessionMiddleware(middleware.SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        asked = request.session.accessed and response.status_code < 400
        if asked and isinstance(request.user, Player):
            self._renew(request, response, request.user)
        super().process_response(request, response)
        if not request.session.modified:
            # Django deletes a cookie that it does not know. With the right data folder, or the
            # right time, it may be known again.
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response

    def _renew(self, request: HttpRequest, response: HttpResponse, player: Player) -> None:
        """The year starts again with each month of play, but not by a clock that has gone back."""
        month = f"{timezone.now():%Y-%m}"
        if request.session.get("month", "") < month:
            request.session["month"] = month
        if player.is_guest:
            keys, key = _spare_keys(request), key_of(player)
            if keys.pop(player.pk, None) != key or request.session.modified:
                _store(response, keys | {player.pk: key})
