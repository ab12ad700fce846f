"""Which of a player's heroes is being played, and who follows one who has died."""

import re

from django.db import transaction

from dragons.catalog import snapshot
from dragons.heroes import accounts
from dragons.heroes.models import Hero, Player
from dragons.heroes.names import MAX_LENGTH
from dragons.rules.content import offered
from dragons.rules.refusal import Refused
from dragons.web import limits


def play_as(hero: Hero) -> None:
    if hero.died:
        raise Refused(f"{hero.name} is dead.")
    Player.objects.filter(pk=hero.player_id).update(hero=hero)


def heir_name(name: str) -> str:
    """Kratos is followed by Kratos 2, and he by Kratos 3."""
    numbered = re.fullmatch(r"(.+) ([0-9]{1,6})", name)
    stem, number = (numbered[1], int(numbered[2]) + 1) if numbered else (name, 2)
    return f"{stem[: MAX_LENGTH - len(str(number)) - 1].rstrip()} {number}"


@transaction.atomic
def succeed(player: Player, fallen: Hero) -> None:
    """Play the next hero of that name, class and looks, who is made unless they already live."""
    accounts.lock_player(player.pk)
    name = heir_name(fallen.name)
    if heir := Hero.objects.lasting().filter(player=player, name=name, died=None).first():
        play_as(heir)
        return
    limits.HEROES.spend(player.pk)
    classes = offered(snapshot.current().classes)
    same = next((entry for entry in classes if entry.id == fallen.hero_class_id), classes[0])
    accounts.create_hero(player, name, same, like=fallen)
