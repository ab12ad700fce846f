import pytest
from django.contrib.auth.models import Group
from django.test import Client

from dragons.catalog.editors import GROUP
from dragons.catalog.models import Adventure, Effect, FixedRoom
from dragons.heroes.models import Player


def signed_in(player):
    client = Client()
    client.force_login(player)
    client.player = player
    return client


@pytest.fixture
def host(db):
    return signed_in(Player.objects.create_superuser("Host", "a long password"))


@pytest.fixture
def editor(db):
    player = Player.objects.create_user("Editor", "a long password", is_staff=True)
    player.groups.add(Group.objects.get(name=GROUP))
    return signed_in(player)


@pytest.fixture
def unshipped(db):
    """Rows of the kinds that a new world lacks."""
    FixedRoom.objects.create(name="Lobby", adventure=Adventure.objects.get(), depth=2, kind="camp")


@pytest.fixture
def effects(db):
    for name in ("mend", "knit", "close up"):
        Effect.objects.create(name=name, when="round_end", action="heal", amount=1)
