from battles.models.battle import Battle, ChatLine, Heartbeat, LogRow
from battles.models.challenge import Challenge, Member
from battles.models.standing import Result, Standing

__all__ = [
    "Battle",
    "Challenge",
    "ChatLine",
    "Heartbeat",
    "LogRow",
    "Member",
    "Result",
    "Standing",
]
