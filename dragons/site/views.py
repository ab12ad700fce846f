"""Pages that belong to no feature: errors, and the home-screen manifest."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static

from dragons.rules.refusal import Refused
from dragons.web import privacy
from dragons.web.redirects import current_page
from dragons.web.refusals import BROKEN, MISSING, refusal


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = (
        "The request was too large or malformed, or came to an address that the game does not "
        "know as its own. A host sets that address in DRAGONS_PUBLIC_URL."
    )
    return refusal(request, Refused(message, cause="malformed"))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, Refused("You may not do that.", cause="forbidden"))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That form was out of date, or came from another site. Reload and try again."
    page = current_page(request)  # Signing in, in another tab, outdates every form in this one.
    return refusal(request, Refused(message, cause="forbidden", link=page, label="Reload"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, MISSING)


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal(request, BROKEN)


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"brand/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    name = privacy.world().name
    app = {
        "name": name,
        "short_name": "Dragons" if name == privacy.GAME else name,
        "start_url": "/",
        "display": "standalone",
        "background_color": "#14101c",
        "theme_color": "#14101c",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
