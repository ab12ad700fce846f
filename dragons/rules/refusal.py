"""The one way in which the game says no."""

from typing import Literal

Cause = Literal["rules", "malformed", "forbidden", "missing", "flood", "outage", "fault"]


class Refused(Exception):
    """An action that is not allowed: a sentence for the player, and perhaps a way on."""

    def __init__(
        self, message: str, *, link: str = "", label: str = "", cause: Cause = "rules"
    ) -> None:
        super().__init__(message)
        self.message, self.link, self.label, self.cause = message, link, label, cause
