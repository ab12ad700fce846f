"""Which names are fit to use, which are the same, and which pass for one another."""

from functools import cache
from unicodedata import normalize

import regex
from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError

DRAGON_MASTER = "Dragon Master"
MAX_LENGTH = 24
JOINERS = "\u200c\u200d"  # Part of ordinary spelling in Persian and Indic scripts.
INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
FILLER = regex.compile(r"[^\p{L}\p{M}\p{N}\p{Extended_Pictographic}\p{Regional_Indicator}]")
MARK = regex.compile(r"\p{M}")
# A dot on a letter that has one, and a mark on top of itself.
HIDDEN_MARK = regex.compile(r"(?<=\p{Soft_Dotted})\N{COMBINING DOT ABOVE}+|(\p{M})(?=\1)")


def tidy(name: str) -> str:
    return " ".join(normalize("NFKC", name).split())


def caseless(name: str) -> str:
    return tidy(tidy(name).casefold())


def as_typed(name: str) -> str:
    """The same for every way in which a player might type their own name."""
    return caseless(INVISIBLE.sub("", name))


@cache
def _prototypes() -> dict[int, str]:
    """What each character looks like, by Unicode's table of confusables (UTS #39).

    The library lists each pair both ways round, and wraps right-to-left text in invisible marks.
    A prototype is the side that more things look like.
    """
    twins = {
        INVISIBLE.sub("", text): [INVISIBLE.sub("", twin["c"]) for twin in found]
        for text, found in confusables_data.items()
    }
    return {
        ord(text): min(text, found[0], key=lambda side: (-len(twins[side]), -len(side), side))
        for text, found in twins.items()
        if len(text) == len(found) == 1
    }


def _look(text: str) -> str:
    visible = HIDDEN_MARK.sub("", INVISIBLE.sub("", normalize("NFKD", text)))
    return normalize("NFD", visible.translate(_prototypes()))


def skeleton(name: str) -> str:
    """The same for names that differ only in spacing, punctuation or look-alike letters."""
    # A capital I looks like a small l, so a capital L must stay, or Lan would pass for Ian.
    small = "L".join(part.casefold() for part in _look(name).split("L"))
    return FILLER.sub("", _look(small))


def skeletons(name: str) -> dict[str, str]:
    """Names pass for one another if either agrees. A letter's two cases have different twins."""
    return {"skeleton": skeleton(name), "caseless_skeleton": skeleton(as_typed(name))}


def validate_name(name: str) -> None:
    if not all(c.isprintable() or c in JOINERS for c in name):
        raise ValidationError("A name cannot contain invisible characters.")
    unaccented = {MARK.sub("", each) for each in skeletons(name).values()}
    if "" in unaccented:
        raise ValidationError("A name needs at least one letter or digit.")
    if skeleton(DRAGON_MASTER) in unaccented:
        raise ValidationError("That name would pass for the Dragon Master's. Pick another.")
