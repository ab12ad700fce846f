from dragons.heroes.models.gate import Gate, Invitation, in_a_week, new_invitation_code
from dragons.heroes.models.heroes import Hero, Lesson, Possession
from dragons.heroes.models.players import LinkUse, Player

__all__ = [
    "Gate", "Hero", "Invitation", "Lesson", "LinkUse", "Player", "Possession",
    "in_a_week", "new_invitation_code",  # A migration names these two.
]  # fmt: skip
