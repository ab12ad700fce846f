"""Joining the game, and making heroes."""

from random import Random

from django.db import IntegrityError, transaction
from django.urls import reverse

from dragons.catalog.models import Edition
from dragons.heroes import store
from dragons.heroes.models import Gate, Hero, Player
from dragons.rules import appearance
from dragons.rules.content import HeroClass
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.refusal import Refused
from dragons.web.privacy import Way


def sign_up(name: str, way: Way = "") -> Player:
    """A new guest."""
    sign_in = reverse("sign-in")
    if not Gate.world().admits(way):
        raise Refused("The host has closed sign-ups.", link=sign_in, label="Sign in")
    try:
        with transaction.atomic():
            return Player.objects.create_user(name)
    except IntegrityError:
        raise Refused("That name was taken just now.", link=sign_in, label="Sign in") from None


def lock_player(player_id: int) -> None:
    """Hold back this player's other transactions that ask, so that a double click acts once."""
    # A full lock would also hold back the writer, whose rows refer to the player.
    Player.objects.select_for_update(no_key=True).filter(pk=player_id).exists()


@transaction.atomic
def create_hero(
    player: Player,
    name: str,
    hero_class: HeroClass,
    edition: Edition | None = None,
    party: str = "",
    like: Hero | None = None,
) -> Hero:
    """A new hero, who becomes the one being played unless they are for a daily or a party.

    Those look `like` the player's own hero. With no one to be like, a hero's looks are drawn.
    """
    like = like or (player.hero if edition or party else None)
    hero = new_hero(name, hero_class)
    numbers = {number: getattr(hero, number) for number in store.NUMBERS}
    row = Hero.objects.create(
        player=player,
        name=name,
        hero_class_id=hero_class.id,
        appearance=like.appearance if like else appearance.surprise(Random()),
        edition=edition,
        party=party,
        **numbers,
    )
    if not (edition or party):
        player.hero = row
        player.save(update_fields=["hero"])
    return row
