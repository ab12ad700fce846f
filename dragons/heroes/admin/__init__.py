"""Players, and who may become one, in the Django admin."""

from dragons.heroes.admin import gate, players

__all__ = ["gate", "players"]
