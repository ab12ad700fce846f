"""The dungeon's growth and drop rates, which are catalog data."""

from msgspec import Struct


class Pacing(Struct, frozen=True, kw_only=True):
    starting_gold: int = 0
