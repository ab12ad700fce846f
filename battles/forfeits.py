"""Whoever is banned, or deletes their account, gives up the duels in which a foe waits for them."""

from typing import Any

from django.dispatch import receiver

from battles import finisher
from battles.match import Match
from battles.models import Battle
from dragons.heroes.models import Hero
from dragons.heroes.notices import departed
from dragons.rules.fight import Outcome


@receiver(departed)
def forfeit(player_id: int, **signal: Any) -> None:
    fights = Hero.objects.filter(player=player_id).values("fight")
    for battle in Battle.objects.filter(code__in=fights, kind=Battle.Kind.DUEL):
        winner = int(Match(battle).seat_of(player_id) == 0)
        finisher.cut_short(battle.code, Outcome("surrender", winner))
