"""A player's private link, which signs them in without a password.

Its key follows from the world's secret, so none is stored. It comes after the `#`, which a browser
sends to no one: it reaches no log, no Referer header and no link preview.
"""

import re

from django.contrib.auth import login
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from dragons.heroes.models import LinkUse, Player
from dragons.web import notices
from dragons.web.links import absolute

KEY = re.compile(r"([0-9]{1,18})-[0-9a-f]{32}")


def key_of(player: Player) -> str:
    """It changes when the player revokes it, and with their password."""
    facts = f"{player.pk} {player.links_revoked} {player.password}"
    return f"{player.pk}-{salted_hmac('private link', facts, algorithm='sha256').hexdigest()[:32]}"


def link_of(request: HttpRequest, player: Player) -> str:
    return absolute(request, f"{reverse('private-link')}#{key_of(player)}")


def owner_of(link: str) -> Player | None:
    """Whose link or key this is, banned or not."""
    found = KEY.fullmatch(link.rpartition("#")[2])
    player = found and Player.objects.filter(pk=found[1], deleted=False).first()
    return player if found and player and constant_time_compare(key_of(player), found[0]) else None


@transaction.atomic
def sign_in(request: HttpRequest, player: Player) -> None:
    login(request, player)
    request.session.save()  # A session that replaces another player's has no key yet.
    LinkUse.objects.create(player=player, session_key=request.session.session_key or "")


@transaction.atomic
def revoke(player: Player, own_session_key: str | None) -> None:
    """End the link, and sign out every other browser that came in by it."""
    Player.objects.filter(pk=player.pk).update(links_revoked=F("links_revoked") + 1)
    others = LinkUse.objects.filter(player=player).exclude(session_key=own_session_key)
    Session.objects.filter(pk__in=others.values("session_key")).delete()
    others.delete()
    notices.revoke(player.pk)
