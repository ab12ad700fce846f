"""Experience from duels and raids, which have one daily limit between them."""

from django.utils import timezone

from battles.records import Reward
from dragons.heroes.models import Hero
from dragons.rules.combat.events import Event
from dragons.rules.heroes.growth import grow
from dragons.rules.heroes.levels import DAILY_LEVELS, daily_allowance

CHANGES = ("experience", "paid", "paid_on", "health", "mana")


def reward(seat: int, hero: Hero, earned: int) -> Reward:
    """Change the row's CHANGES, which the finisher stores."""
    today = timezone.now().date()
    paid = hero.paid if hero.paid_on == today else 0
    gained = min(earned, daily_allowance(hero.experience, paid))
    hero.paid, hero.paid_on = paid + gained, today
    growth = grow(hero.experience, gained)
    hero.experience = growth.experience
    # Wounds stay as they were, so what a level adds comes filled.
    hero.health, hero.mana = hero.health + growth.health, hero.mana + growth.mana
    notes = [Event("level", seat, amount=hero.level)] if growth.levels else []
    if gained < earned:
        notes.append(Event("daily_limit", seat, amount=DAILY_LEVELS))
    return Reward(gained, tuple(notes))
