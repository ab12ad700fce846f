"""Keeping the log readable while something is down, or someone is flooding the game."""

import logging

from django.db import InterfaceError, OperationalError
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

REPEATS = parse("1/minute")
# These are the outside world's doing, and a traceback would add nothing.
OUTSIDE_LOGGERS = ("django.security", "channels_redis")
OUTAGES = (InterfaceError, OperationalError)


class Terse(logging.Filter):
    """Says each thing once a minute. A crash is always told in full."""

    def __init__(self) -> None:
        super().__init__()
        self.said = FixedWindowRateLimiter(MemoryStorage())

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if error and (record.name.startswith(OUTSIDE_LOGGERS) or isinstance(error, OUTAGES)):
            record.msg, record.args, record.exc_info = str(error), (), None
        if record.name == "django.security.DisallowedHost":
            refused = record.getMessage().partition(" You may need")[0]
            record.msg, record.args = "%s If it is yours, set DRAGONS_PUBLIC_URL.", (refused,)
        return bool(record.exc_info) or self.said.hit(REPEATS, record.getMessage())
