from battles.models.battle import Battle, ChatLine, Heartbeat, LogRow
from battles.models.challenge import Challenge, Member
from battles.models.review import KeptReview
from battles.models.seeker import Seeker
from battles.models.standing import Result, Standing

__all__ = [
    "Battle",
    "Challenge",
    "ChatLine",
    "Heartbeat",
    "KeptReview",
    "LogRow",
    "Member",
    "Result",
    "Seeker",
    "Standing",
]
