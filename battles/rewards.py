"""Experience from duels and raids, which have one daily limit between them."""

from django.utils import timezone

from battles.records import Reward
from dragons.heroes.models import Hero
from dragons.rules.events import Event
from dragons.rules.levels import DAILY_LEVELS, daily_allowance
from dragons.rules.sheet import HEALTH_PER_LEVEL, MANA_PER_LEVEL

CHANGES = ("experience", "paid", "paid_on", "health", "mana")


def reward(seat: int, hero: Hero, earned: int) -> Reward:
    """Change the row's CHANGES, which the finisher stores."""
    today, level = timezone.now().date(), hero.level
    paid = hero.paid if hero.paid_on == today else 0
    gained = min(earned, daily_allowance(hero.experience, paid))
    hero.experience += gained
    hero.paid, hero.paid_on = paid + gained, today
    notes = []
    if levels := hero.level - level:
        # Wounds stay as they were, so what a level adds comes filled.
        hero.health += levels * HEALTH_PER_LEVEL
        hero.mana += levels * MANA_PER_LEVEL
        notes.append(Event("level", seat, amount=hero.level))
    if gained < earned:
        notes.append(Event("daily_limit", seat, amount=DAILY_LEVELS))
    return Reward(gained, tuple(notes))
