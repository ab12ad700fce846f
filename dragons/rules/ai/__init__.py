"""How the Dragon Master picks a move. It is given neither the hidden pick nor the battle's seed."""

from dragons.rules.ai.difficulties import DIFFICULTIES, LAST_BOSS, Difficulty, choose

__all__ = ["DIFFICULTIES", "LAST_BOSS", "Difficulty", "choose"]
