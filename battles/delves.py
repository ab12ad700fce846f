"""Dungeon fights."""

from battles.match import Match
from battles.records import Payout
from dragons.heroes.models import Hero
from dragons.rules.fight import Outcome


def pay(match: Match, outcome: Outcome, heroes: dict[int, Hero]) -> Payout:
    raise NotImplementedError
