"""Turning what was typed into numbers and catalog rows, or saying what would do."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable

from django.core.management import CommandError

from dragons.catalog.tables import key
from dragons.rules.content import E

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
    """The row of this name, matched as an import would."""
    by_name = {key(row.name): row for row in rows}
    if row := by_name.get(key(name)):
        return row
    known = ", ".join(row.name for row in by_name.values())
    raise CommandError(f"There is no {what} named “{name}”. Choose from: {known}.")
