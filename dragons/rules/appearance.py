"""What a player chooses of their hero's looks.

An appearance is stored as a digit for each feature: the place of its option in the list, or 0 for
the class's own. Replays keep these digits, so features and options are only ever added at the end.
"""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

DIGITS = "0123456789abcdef"


class Feature(NamedTuple):
    label: str
    options: Mapping[str, str]  # By name: a colour, or nothing for a shape that is drawn by name.
    stays: float = 0  # The chance that a new hero has the class's own.


def _shapes(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "")


FEATURES = {
    "colour": Feature("Clothes", {
        "crimson": "#b5382f", "rust": "#c8682a", "ochre": "#c79a2e", "moss": "#7a9138",
        "forest": "#3f7d45", "teal": "#238a86", "azure": "#3577c2", "indigo": "#5546b8",
        "plum": "#8a3f9e", "rose": "#cc5287", "charcoal": "#4a4a5e", "ivory": "#d8d2c4",
    }),
    "accent": Feature("Trim", {
        "gold": "#f0c05a", "flame": "#f58a4a", "coral": "#f26d6d", "pink": "#f5a8d0",
        "lilac": "#c3a6ff", "ice": "#7fe0f0", "mint": "#9be3a0", "silver": "#e6eaf2",
    }),
    "skin": Feature("Skin", {
        "pale": "#f8d8c0", "fair": "#f2bf98", "tan": "#d99c6c", "bronze": "#b97c50",
        "umber": "#9c6242", "ebony": "#714630",
    }),
    "hair": Feature("Hair colour", {
        "black": "#3a3348", "brown": "#7d4c32", "auburn": "#9c3a2c", "copper": "#cc5a2c",
        "blond": "#e8c468", "grey": "#9a9cae", "white": "#eadfc4", "blue": "#4a86c8",
        "violet": "#a560c4",
    }),
    "haircut": Feature(
        "Hair", _shapes("short", "spiky", "braid", "long", "bun", "curls", "crest", "bald")
    ),
    "beard": Feature("Beard", _shapes("none", "moustache", "goatee", "full", "long"), stays=0.6),
    "mark": Feature(
        "Face", _shapes("plain", "scar", "freckles", "blush", "war paint", "patch", "spectacles")
    ),
    "hat": Feature("Hat", _shapes("none"), stays=0.65),
}  # fmt: skip


def chosen(appearance: str) -> dict[str, str]:
    """The colour or shape of each feature that is not left to the class."""
    found = {}
    for (key, feature), digit in zip(FEATURES.items(), appearance, strict=False):
        if 0 < (place := DIGITS.find(digit)) <= len(feature.options):
            name, colour = list(feature.options.items())[place - 1]
            found[key] = colour or name
    return found


def surprise(random: Random) -> str:
    return "".join(
        DIGITS[0 if random.random() < feature.stays else random.randint(1, len(feature.options))]
        for feature in FEATURES.values()
    )
