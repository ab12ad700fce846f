"""Turning what was typed into numbers and catalog rows, or saying what would do."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.core.management import CommandError

from dragons.rules.content import Entry

E = TypeVar("E", bound=Entry)

MOST_TRIALS = 1_000_000
HIGHEST_LEVEL = 100


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ArgumentTypeError(f"“{text}” is not a whole number from {low:,} to {high:,}.")
        return int(text)

    return parse


def add_count(parser: ArgumentParser, flag: str, default: int, fewest: int = 1) -> None:
    parser.add_argument(
        flag,
        type=whole(fewest, MOST_TRIALS),
        default=default,
        metavar="N",
        help=f"how many to play (default: {default:,})",
    )


def named(what: str, name: str, rows: Iterable[E]) -> E:
    """The row of this name, in any letter case."""
    by_name = {row.name.casefold(): row for row in rows}
    if row := by_name.get(name.strip().casefold()):
        return row
    known = ", ".join(row.name for row in by_name.values())
    raise CommandError(f"There is no {what} named “{name}”. Choose from: {known}.")
