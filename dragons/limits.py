"""How often one client may do things. A classroom behind one address stays under all of them."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest
from limits import parse
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from dragons.rules.refusal import Refused

FRAME_BYTES = 4096
SOCKETS_PER_PLAYER = 30
SOCKETS_PER_ADDRESS = 600
UNSENT_BYTES = 1 << 20

_local = FixedWindowRateLimiter(storage_from_string("memory://"))
_shared = _local
if settings.REDIS_URL:
    _options = {"wrap_exceptions": True, "socket_timeout": 1, "socket_connect_timeout": 1}
    _shared = FixedWindowRateLimiter(storage_from_string(settings.REDIS_URL, **_options))


class Limit:
    def __init__(self, what: str, rate: str, *, shared: bool = True) -> None:
        self.what, self.rate = what, parse(rate)
        self.limiter = _shared if shared else _local

    def spend(self, client: object) -> None:
        """Count one more for this client, and refuse if that is too many."""
        if not settings.RATE_LIMITS:
            return
        try:
            allowed = self.limiter.hit(self.rate, self.what, str(client))
        except StorageError:
            allowed = _local.hit(self.rate, self.what, str(client))
        if not allowed:
            raise Refused(f"Too many {self.what}: the limit is {self.rate}. Try later.", status=429)


SIGN_UPS = Limit("new players from this address", "300/hour")
SIGN_INS = Limit("sign-ins from this address", "120/5 minutes")
GUESSES = Limit("tries at this name's password", "10/5 minutes")
HEROES = Limit("new heroes", "60/hour")
CHALLENGES = Limit("challenges", "30/minute")
CHAT = Limit("chat lines", "10/20 seconds")
# These are asked on the event loop, which must not wait for Redis.
FRAMES = Limit("messages", "100/second", shared=False)
CONNECTIONS = Limit("connections from this address", "3000/minute", shared=False)
REMATCHES = Limit("rematches", "60/minute", shared=False)


def client_address(peer: str, forwarded_for: str) -> str:
    """The peer, or the address that the host's own proxy put last in X-Forwarded-For."""
    if settings.PUBLIC_URL and forwarded_for and ipaddress.ip_address(peer).is_loopback:
        return forwarded_for.rpartition(",")[2].strip()
    return peer


def address_of(request: HttpRequest) -> str:
    return client_address(request.META["REMOTE_ADDR"], request.headers.get("X-Forwarded-For", ""))
