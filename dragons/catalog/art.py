"""The colours that pictures are painted in."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Colour:
    """A "#rrggbb" colour whose lights lean to warm yellow and whose shadows lean to violet."""

    code: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", self.code):
            raise ValueError(f"A colour is written #rrggbb, not {self.code!r}.")

    def __str__(self) -> str:
        return self.code

    @property
    def pale(self) -> "Colour":
        """The brightest highlight."""
        return self._lit(0.74, 0.70, 0.58)

    @property
    def light(self) -> "Colour":
        """The side that faces the light."""
        return self._lit(0.38, 0.33, 0.22)

    @property
    def dark(self) -> "Colour":
        """The side in shadow."""
        return self._shaded(0.68, 0.62, 0.76)

    @property
    def deep(self) -> "Colour":
        """The darkest crease."""
        return self._shaded(0.38, 0.32, 0.48)

    def _lit(self, *lamp: float) -> "Colour":
        return self._of([c + (255 - c) * k for c, k in zip(self._channels(), lamp, strict=True)])

    def _shaded(self, *veil: float) -> "Colour":
        return self._of([c * k for c, k in zip(self._channels(), veil, strict=True)])

    def _channels(self) -> bytes:
        return bytes.fromhex(self.code[1:])

    @staticmethod
    def _of(channels: list[float]) -> "Colour":
        return Colour("#" + bytes(map(round, channels)).hex())
