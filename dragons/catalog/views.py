"""Pictures, shipped or uploaded, drawn in the colours that their address names."""

import re
from functools import lru_cache
from typing import NamedTuple, get_args
from urllib.parse import urlencode

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from dragons.catalog.art import Colour
from dragons.catalog.models import Image
from dragons.catalog.models.base import OWN
from dragons.rules import appearance
from dragons.rules.content import Look, Slot
from dragons.web import privacy

# Each group, and what stands in for an upload that has been deleted, or is kept from a stranger.
GROUPS = {
    "heroes": "warrior",
    "creatures": "ghost",
    "clerks": "peddler",
    "items": "gold",
    "scenes": "cellar",
    "props": "chest",
}
MOODS = ("neutral", "delighted", "bored", "appalled")
HEX = re.compile(r"[0-9a-fA-F]{6}")
PIECE = re.compile(rf"([a-z0-9-]+)-({HEX.pattern})")


class Piece(NamedTuple):
    art: str
    colour: Colour


@lru_cache(maxsize=2048)
def art_url(look: Look, mood: str = "") -> str:
    query = {"main": look.colour[1:], "accent": look.accent[1:], "mood": mood}
    query["looks"] = look.appearance
    query |= {slot: f"{art.partition('/')[2]}-{colour[1:]}" for slot, art, colour in look.worn}
    query["v"] = settings.ASSET_VERSION
    return f"/art/{look.art}.svg?{urlencode({k: v for k, v in query.items() if v})}"


@require_safe
def art(request: HttpRequest, group: str, name: str) -> HttpResponse:
    plain = Look("")
    main = request.GET.get("main", plain.colour[1:])
    accent = request.GET.get("accent", plain.accent[1:])
    mood = request.GET.get("mood", MOODS[0])
    if not (group in GROUPS and mood in MOODS and HEX.fullmatch(main) and HEX.fullmatch(accent)):
        raise Http404
    pieces = {slot: PIECE.fullmatch(request.GET.get(slot, "")) for slot in get_args(Slot)}
    chosen = appearance.chosen(request.GET.get("looks", ""))
    context: dict[str, object] = {
        "main": Colour(f"#{main}"),
        "accent": Colour(f"#{accent}"),
        "mood": mood,
        "worn": {slot: Piece(m[1], Colour(f"#{m[2]}")) for slot, m in pieces.items() if m},
        "chosen": {key: Colour(it) if it.startswith("#") else it for key, it in chosen.items()},
    }
    own, template = name.startswith(OWN), f"{group}/{name}"
    shown = own and privacy.shows_uploads(request)
    if image := shown and Image.objects.filter(digest=name.removeprefix(OWN)).first():
        template, context = "parts/upload", context | {"group": group, "image": image}
    elif own:
        template = f"{group}/{GROUPS[group]}"
    try:
        picture = render_to_string(f"art/{template}.svg", context, using="jinja2")
    except TemplateDoesNotExist:
        raise Http404 from None
    response = HttpResponse(picture, content_type="image/svg+xml")
    if not own:
        patch_cache_control(response, public=True, max_age=settings.WHITENOISE_MAX_AGE)
    elif image:  # No proxy is to keep a host's photo.
        patch_cache_control(response, private=True, max_age=settings.WHITENOISE_MAX_AGE)
    return response
