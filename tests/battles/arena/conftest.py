import pytest
from django.test import Client
from django.utils import timezone

from dragons.heroes.models import Player
from tests.factories import make_hero


@pytest.fixture
def arrive():
    """Makes a player who is online, and gives their client, with `hero` and `player` set."""

    def make(**options):
        client = Client()
        client.hero = make_hero(**options)
        client.player = client.hero.player
        Player.objects.filter(pk=client.player.pk).update(seen=timezone.now())
        client.force_login(client.player)
        return client

    return make
