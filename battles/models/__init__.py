from battles.models.battle import Battle, ChatLine, Heartbeat, LogRow
from battles.models.challenge import Challenge, Member
from battles.models.dictionary import Dictionary
from battles.models.loadout import SavedLoadout
from battles.models.night import Bout, Entrant, Night
from battles.models.review import KeptReview
from battles.models.seeker import Seeker
from battles.models.standing import Result, Standing
from battles.models.trusted_date import TrustedDate

__all__ = [
    "Battle",
    "Bout",
    "Challenge",
    "ChatLine",
    "Dictionary",
    "Entrant",
    "Heartbeat",
    "KeptReview",
    "LogRow",
    "Member",
    "Night",
    "Result",
    "SavedLoadout",
    "Seeker",
    "Standing",
    "TrustedDate",
]
