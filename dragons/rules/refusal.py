"""The one way in which the game says no."""


class Refused(Exception):
    """An action that is not allowed: a sentence for the player, and perhaps a way on."""

    def __init__(self, message: str, *, link: str = "", label: str = "", status: int = 409) -> None:
        super().__init__(message)
        self.message, self.link, self.label, self.status = message, link, label, status
