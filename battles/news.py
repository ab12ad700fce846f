"""What processes tell each other about a battle."""

from msgspec import Struct

from battles.records import Row
from dragons.web.relay import Topic


class Stored(Struct):
    """These rows are in the log."""

    code: str
    rows: list[Row]


class Changed(Struct):
    """Read this battle again: it has ended, has a rematch, or has more time."""

    code: str


ROWS = Topic(Stored)
CHANGES = Topic(Changed)
