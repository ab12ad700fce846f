"""Which names are fit to use, and which pass for one another."""

import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError

DRAGON_MASTER = "Dragon Master"
MAX_LENGTH = 24
JOINERS = "\u200c\u200d"  # Part of ordinary spelling in Persian and Indic scripts.
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
ACCENTS = range(0x300, 0x370)
VARIATION_SELECTORS = range(0xFE00, 0xFE10)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


@cache
def _plain(character: str) -> str:
    """The ASCII that a character looks like in either case, or else itself."""
    if not character.isascii():
        for form in (character, character.swapcase()):
            for twin in confusables_data.get(form, ()):
                if twin["c"].isascii() and twin["c"].isalnum():
                    return str(twin["c"])
    return character


def _counts(character: str) -> bool:
    category, point = unicodedata.category(character), ord(character)
    unseen = point in ACCENTS or point in VARIATION_SELECTORS or character in BLANK_LETTERS
    return not unseen and (category[0] in "LMN" or category == "So")


def skeleton(name: str) -> str:
    """The same for names that differ only in case, spacing, accents or look-alike letters."""
    letters = map(_plain, filter(_counts, unicodedata.normalize("NFKD", name)))
    return "".join(letters).casefold().translate(str.maketrans("i10", "llo")).replace("rn", "m")


def validate_name(name: str) -> None:
    if not all(c.isprintable() or c in JOINERS for c in name):
        raise ValidationError("A name cannot contain invisible characters.")
    if not skeleton(name):
        raise ValidationError("A name needs at least one letter or digit.")
    if skeleton(name) == skeleton(DRAGON_MASTER):
        raise ValidationError("That name would pass for the Dragon Master's. Pick another.")
