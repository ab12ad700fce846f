"""Refusing an oversized request as it arrives. Twisted would store all of it before we saw any."""

from functools import partial
from typing import Any

from twisted.web.http import HTTPChannel

from dragons.limits import REQUEST_BYTES

REASON = f"A request is at most {REQUEST_BYTES >> 20} MB.".encode()
TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
    b"Content-Length: %d\r\n\r\n%s" % (len(REASON), REASON)
)


class BoundedChannel(HTTPChannel):
    requestFactory: Any
    transport: Any
    received = 0

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        # Django parses forms. Twisted would do so as well, on the event loop.
        self.requestFactory = partial(self.requestFactory, parsePOSTFormSubmission=False)

    def allHeadersReceived(self) -> None:
        self.received = 0
        if self.allows(self.length or 0):
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        self.received += len(data)
        if self.allows(self.received):
            super().rawDataReceived(data)

    def allows(self, size: int) -> bool:
        if size > REQUEST_BYTES and not self.transport.disconnecting:
            self.transport.write(TOO_LARGE)
            self.loseConnection()  # type: ignore[no-untyped-call]
        return not self.transport.disconnecting
