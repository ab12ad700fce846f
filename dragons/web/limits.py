"""How often one client may do things. A classroom behind one address stays under all of them."""

import logging
import sys
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest
from limits import parse
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from dragons.rules.refusal import Refused

FRAME_BYTES = 4096
FRAMES_AT_A_TIME = 25  # Each count starts a thread in `limits`, which costs as much as a move.
FORM_BYTES = 64 << 10
UPLOAD_BYTES = 16 << 20
SOCKETS_PER_PLAYER = 30
# On Windows the event loop is select(), which fails when it is given more than 512 sockets.
CONNECTIONS_AT_ONCE = 480 if sys.platform == "win32" else 0
SOCKETS_PER_ADDRESS = CONNECTIONS_AT_ONCE // 2 or 600
UNSENT_BYTES = 1 << 20
UNKNOWN_PROXY = (
    "X-Forwarded-For from %s is not believed. If that is your proxy, add it to DRAGONS_PROXIES: "
    "until then its players count as one address."
)

logger = logging.getLogger(__name__)
_local = FixedWindowRateLimiter(storage_from_string("memory://"))
_shared = _local
if settings.REDIS_URL:
    _options = {"wrap_exceptions": True, "socket_timeout": 1, "socket_connect_timeout": 1}
    _url = settings.REDIS_URL.replace("unix://", "redis+unix://")
    _shared = FixedWindowRateLimiter(storage_from_string(_url, **_options))


class Limit:
    def __init__(self, what: str, rate: str, *, shared: bool = True) -> None:
        self.what, self.rate = what, parse(rate)
        self.limiter = _shared if shared else _local

    def spend(self, client: object, cost: int = 1) -> None:
        """Count so many more for this client, and refuse if that is too many."""
        if not settings.RATE_LIMITS:
            return
        try:
            allowed = self.limiter.hit(self.rate, self.what, str(client), cost=cost)
        except StorageError:
            allowed = _local.hit(self.rate, self.what, str(client), cost=cost)
        if not allowed:
            # Not the client, which can hold a password typed in place of a name.
            logger.warning("Someone is over the limit on %s: %s.", self.what, self.rate)
            raise Refused(
                f"Too many {self.what}: the limit is {self.rate}. Try later.", cause="flood"
            )


SIGN_UPS = Limit("new players from this address", "300/hour")
SIGN_INS = Limit("sign-ins from this address", "120/5 minutes")
GUESSES = Limit("tries at this name's password", "10/5 minutes")
HEROES = Limit("new heroes", "60/hour")
CHALLENGES = Limit("challenges", "30/minute")
REVIEWS = Limit("new reviews from this address", "120/minute")
CHAT = Limit("chat lines", "10/20 seconds")
# These are asked on the event loop, which must not wait for Redis.
FRAMES = Limit("messages", "100/second", shared=False)
CONNECTIONS = Limit("connections from this address", "3000/minute", shared=False)
REMATCHES = Limit("rematches", "60/minute", shared=False)
WATCHES = Limit("changes of battle", "120/minute", shared=False)


def forget_counts() -> None:
    """Their windows end by the system's clock, so they would last too long if it was set back."""
    _local.storage.reset()


def is_proxy(peer: str) -> bool:
    address = ip_address(peer)
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in settings.PROXIES)


def client_address(peer: str, forwarded_for: str) -> str:
    """The nearest sender that is not one of the host's proxies. What lies beyond may be forged."""
    senders, sender = forwarded_for.split(",") if forwarded_for else [], peer
    try:
        if senders and not is_proxy(peer):
            logger.warning(UNKNOWN_PROXY, peer)
        while senders and is_proxy(sender):
            sender = senders.pop().strip()
        address = ip_address(sender)
    except ValueError:
        return peer
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to pick addresses from.
        return str(address.ipv4_mapped or IPv6Network((address.packed, 64), strict=False))
    return str(address)


def address_of(request: HttpRequest) -> str:
    return client_address(request.META["REMOTE_ADDR"], request.headers.get("X-Forwarded-For", ""))
