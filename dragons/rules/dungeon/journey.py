"""All that a run remembers, apart from its hero and its rooms."""

from msgspec import Struct

from dragons.rules.content import REGION_ROOMS


class Gain(Struct, frozen=True, array_like=True):
    """One thing that an event did: a key of `outcomes.OUTCOMES`, and its number or its name."""

    what: str
    amount: int = 0
    name: str = ""


class Meeting(Struct, frozen=True, omit_defaults=True):
    """An event in the room where the hero stands, and once they have chosen, how it went."""

    event: int
    choice: int = 0
    failed: bool = False
    gains: tuple[Gain, ...] = ()


class Growth(Struct, frozen=True, array_like=True):
    """The factors on a monster's health and damage at a depth."""

    depth: int
    toughness: float
    might: float


class Journey(Struct, frozen=True, omit_defaults=True):
    """Every id is the catalog's."""

    adventure: int = 0  # 0 if the world had none when it began.
    # The adventure's shape as the run began, since its rooms so far were laid out by it.
    finale: int = 0  # The regions to pass before the lair, or 0 if there is no end.
    region_rooms: int = REGION_ROOMS
    difficulty: int = 0  # How many of the difficulties' rules are in force.
    twist: int = 0
    member: int = 0  # The hero's number in a party, from 1. All its members have the same way.
    locked: tuple[int, ...] = ()  # Achievements that were not yet earned, and unlock something.
    regions: dict[int, int] = {}  # Those chosen, by how many lie above.
    rooms: dict[str, int] = {}  # How many of each kind have been cleared.
    rounds: int = 0
    met: tuple[int, ...] = ()  # Events.
    due: tuple[tuple[int, int], ...] = ()  # The least depth of each event that is to come back.
    meeting: Meeting | None = None
    inured: Growth | None = (
        None  # What its monsters had grown to when a release changed the pacing.
    )
