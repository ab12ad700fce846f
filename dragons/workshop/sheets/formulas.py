"""Keeping text in a CSV file from being run by the spreadsheet that opens it."""

import re

# Text that has apostrophes of its own before the sign gains one too, so that it comes back whole.
FORMULA = re.compile("'*[=+@\uff1d\uff0b\uff0d\uff20-]")


def disarm(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def restore(text: str) -> str:
    return text.removeprefix("'") if FORMULA.match(text) else text
