"""How a party decides on a door or an event's choice. A member is known by their hero's id."""

from collections import Counter
from collections.abc import Collection
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.dice import Dice, draw

SECONDS = 15  # From the first vote to the count.
READING_SECONDS = 45  # In its place, for someone with things to read. Asking adds as much again.
AWAY_SECONDS = 3  # When all who are there agree.
MISSES_TO_BE_GONE = 3


class Vote(NamedTuple):
    kind: Literal["door", "choice"]
    number: int  # A door's lane, or a choice's id.


class Ballot(Struct, frozen=True, omit_defaults=True):
    votes: dict[int, Vote] = {}
    opened: float = 0
    readers: frozenset[int] = frozenset()  # Those who had something to read at any vote.
    asked: frozenset[int] = frozenset()  # Those who have asked for time, and not voted since.
    missed: dict[int, int] = {}  # How many counts in a row each has let pass.


def cast(ballot: Ballot, member: int, vote: Vote, readers: Collection[int], now: float) -> Ballot:
    """A member's later vote takes the place of their earlier one, and says that they are ready."""
    return replace(
        ballot,
        votes=ballot.votes | {member: vote},
        opened=ballot.opened if ballot.votes else now,
        readers=ballot.readers.union(readers),
        asked=ballot.asked - {member},
    )


def put_off(ballot: Ballot, member: int) -> Ballot:
    """A request that comes after its count does not delay the next."""
    return replace(ballot, asked=ballot.asked | {member}) if ballot.votes else ballot


def voided(ballot: Ballot) -> Ballot:
    return Ballot(missed=ballot.missed)


def is_gone(ballot: Ballot, member: int) -> bool:
    """Whether the others may leave this member behind."""
    return ballot.missed.get(member, 0) >= MISSES_TO_BE_GONE and member not in ballot.votes


def is_unanimous(ballot: Ballot, members: Collection[int]) -> bool:
    return len(ballot.votes) == len(members) and len(set(ballot.votes.values())) == 1


def seconds_for(ballot: Ballot, members: Collection[int], away: Collection[int]) -> int:
    """From the first vote to the count. Whoever let the last one pass gets no time to read."""
    awaited = [member for member in members if member not in ballot.votes and member not in away]
    asked = READING_SECONDS * len(ballot.asked)
    if not awaited and len(set(ballot.votes.values())) == 1:
        return AWAY_SECONDS + asked
    reading = any(member in ballot.readers and member not in ballot.missed for member in awaited)
    return (READING_SECONDS if reading else SECONDS) + asked


def leaders(ballot: Ballot) -> list[Vote]:
    """Those with the most votes. A door would end an event, so it takes more than half to leave."""
    votes = ballot.votes.values()
    choices = [vote for vote in votes if vote.kind == "choice"]
    doors = [vote for vote in votes if vote.kind == "door"]
    tally = Counter(doors if len(doors) > len(choices) else choices)
    return sorted(vote for vote, n in tally.items() if n == max(tally.values()))


def winner(ballot: Ballot, dice: Dice) -> Vote:
    return draw(dice, leaders(ballot))


def counted(ballot: Ballot, members: Collection[int]) -> Ballot:
    """The ballot for the next question."""
    silent = (member for member in members if member not in ballot.votes)
    return Ballot(missed={member: ballot.missed.get(member, 0) + 1 for member in silent})
