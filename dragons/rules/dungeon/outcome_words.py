"""An event's actions as a host reads them, with no hero to measure them by."""

from dragons.rules.combat import words
from dragons.rules.dungeon.outcomes import OUTCOMES
from dragons.rules.effects import Effect


def label(action: str, amount: object = "N") -> str:
    """For a list to choose from, and as the name of an effect."""
    outcome = OUTCOMES[action]
    percent = outcome.amount.startswith("percent") and "%" not in outcome.words
    return outcome.words.format(size=f"{amount}{'%' * percent}", s="s" * (amount != 1))


def explain(action: str, size: object = "N") -> str:
    """With the unit of its amount."""
    outcome = OUTCOMES[action]
    unit = outcome.amount not in ("", "count") and f" ({size} is {outcome.amount})"
    return f"at once, {outcome.words.format(size=size, s='s' * (size != 1))}{unit or ''}"


def sentence(effect: Effect, voice: words.Voice = words.YOU) -> str:
    """Any effect, as a host reads it."""
    if effect.action in OUTCOMES:
        return f"{explain(effect.action, effect.amount).capitalize()}."
    return words.sentences([effect], voice=voice)[0]
