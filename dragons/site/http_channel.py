"""What must be refused before the application hears of it. Daphne first reads a whole request."""

import logging
from functools import partial
from typing import Any

from twisted.web.http import HTTPChannel

from dragons.site import bodies, proxies
from dragons.web import limits

TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
    b"Content-Length: %d\r\n\r\n%s"
)

logger = logging.getLogger(__name__)


class BoundedChannel(HTTPChannel):
    requestFactory: Any
    transport: Any
    received = allowed = 0

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        # Django parses forms. Twisted would do so as well, on the event loop.
        self.requestFactory = partial(self.requestFactory, parsePOSTFormSubmission=False)
        most = limits.CONNECTIONS_AT_ONCE
        if most and len(self.transport.reactor.getReaders()) > most:
            logger.warning("A connection was refused: this system can hold only %s.", most)
            self.transport.abortConnection()

    def allHeadersReceived(self) -> None:
        proxies.check_upgrade(self.header(b"Upgrade"), self.header(b"Connection"))
        self.received, self.allowed = 0, bodies.allowance(self.header(b"Cookie"))
        if self.allows(self.length or 0):
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        self.received += len(data)
        if self.allows(self.received):
            super().rawDataReceived(data)

    def header(self, name: bytes) -> str:
        return (self.requests[-1].getHeader(name) or b"").decode("latin1")

    def allows(self, size: int) -> bool:
        if size > self.allowed and not self.transport.disconnecting:
            reason = bodies.too_large(self.allowed).encode()
            self.transport.write(TOO_LARGE % (len(reason), reason))
            self.loseConnection()  # type: ignore[no-untyped-call]
        return not self.transport.disconnecting
