"""A battle stores ids, and is given its players' and heroes' names whenever it is read.

So a rename, or a deleted account, reaches every list and replay.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from battles.records import ONE_GAME, Seat, Setup
from battles.series import Series
from dragons.heroes.models import Hero
from dragons.rules.combat.fight import MAX_SIDE
from dragons.web.rows import prepared

GONE = "A former player", "A forgotten hero"
UNREADABLE = "A battle that cannot be read"


class TitleFighter(Struct):
    name: str
    side: int


class Title(Struct, omit_defaults=True):
    """As much of a stored `Setup` as its title needs."""

    seats: list[Seat]
    fighters: list[TitleFighter]
    series: Series = ONE_GAME


def _names(*hero_ids: int) -> Any:
    heroes = Hero.objects.filter(pk__in=hero_ids, player__deleted=False)
    return heroes.values_list("pk", "player__name", "name")


_few_names = prepared(_names)


def _names_by_hero(seats: Iterable[Seat]) -> dict[int, tuple[str, str]]:
    """The player's name and the hero's."""
    ids = {0, *(seat.hero for seat in seats)}  # Never none, of which there is no query.
    rows = (_few_names if len(ids) <= MAX_SIDE + 1 else _names)(*ids)
    return {pk: (player, hero) for pk, player, hero in rows}


def _renamed(setup: Setup, names: dict[int, tuple[str, str]], unknown: tuple[str, str]) -> Setup:
    seats, fighters = list(setup.seats), list(setup.fighters)
    for index, (seat, fighter) in enumerate(zip(setup.seats, setup.fighters, strict=True)):
        if seat.player:
            player, name = names.get(seat.hero, unknown)
            hero = fighter.hero and replace(fighter.hero, name=name)
            seats[index] = replace(seat, name=player)
            fighters[index] = replace(fighter, name=name, hero=hero)
    return replace(setup, seats=tuple(seats), fighters=tuple(fighters))


def encode(setup: Setup) -> str:
    return msgspec.json.encode(_renamed(setup, {}, ("", ""))).decode()


def decode(stored: str) -> Setup:
    setup = msgspec.json.decode(stored, type=Setup)
    return _renamed(setup, _names_by_hero(setup.seats), GONE)


def fighter_names(setup: Setup) -> list[str]:
    """What the log calls each. Two who share a name are told apart by their players'."""
    uses = Counter(fighter.name.casefold() for fighter in setup.fighters)
    return [
        f"{fighter.name} ({seat.name})"
        if uses[fighter.name.casefold()] > 1 and seat.player
        else fighter.name
        for seat, fighter in zip(setup.seats, setup.fighters, strict=True)
    ]


def titles(stored_setups: Sequence[str]) -> list[str]:
    """Who fights whom in each, by one query for all."""
    read = list(map(read_title, stored_setups))
    names = _names_by_hero(seat for title in read if title for seat in title.seats)
    return [_worded(title, names) if title else UNREADABLE for title in read]


def for_title(stored: str) -> str:
    """The part of a stored setup that `titles` reads."""
    return msgspec.json.encode(read_title(stored)).decode()


def read_title(stored: str) -> Title | None:
    try:
        return msgspec.json.decode(stored, type=Title)
    except msgspec.DecodeError:  # The host must still be able to find it, and end it.
        return None


def _worded(title: Title, names: dict[int, tuple[str, str]]) -> str:
    sides: tuple[list[str], list[str]] = [], []
    for seat, fighter in zip(title.seats, title.fighters, strict=True):
        sides[fighter.side].append(names.get(seat.hero, GONE)[0] if seat.player else fighter.name)
    return " vs ".join(map(", ".join, sides))
