"""Pictures, drawn in the colours that their address names."""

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
from dragons.rules.content import Look, Slot

GROUPS = ("heroes", "creatures", "clerks", "items", "scenes", "props")
MOODS = ("neutral", "delighted", "bored", "appalled")
HEX = re.compile(r"[0-9a-fA-F]{6}")
PIECE = re.compile(rf"([a-z]+)-({HEX.pattern})")


class Piece(NamedTuple):
    art: str
    colour: Colour


@lru_cache(maxsize=2048)
def art_url(look: Look, mood: str = "") -> str:
    query = {"main": look.colour[1:], "accent": look.accent[1:], "mood": mood}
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
    context = {
        "main": Colour(f"#{main}"),
        "accent": Colour(f"#{accent}"),
        "mood": mood,
        "worn": {slot: Piece(m[1], Colour(f"#{m[2]}")) for slot, m in pieces.items() if m},
    }
    try:
        picture = render_to_string(f"art/{group}/{name}.svg", context, using="jinja2")
    except TemplateDoesNotExist:
        raise Http404 from None
    response = HttpResponse(picture, content_type="image/svg+xml")
    patch_cache_control(response, public=True, max_age=settings.WHITENOISE_MAX_AGE)
    return response
