"""Daphne, set up for a game."""

from typing import Any

from daphne import cli, server
from daphne.ws_protocol import WebSocketProtocol

from dragons import limits
from dragons.site.bodies import BoundedChannel


class SlowReaderGuard:
    """Twisted pauses a transport's producer when its buffer fills. This one hangs up."""

    def __init__(self, transport: Any) -> None:
        self.transport = transport

    def pauseProducing(self) -> None:
        self.transport.abortConnection()

    def resumeProducing(self) -> None: ...

    def stopProducing(self) -> None: ...


class Server(server.Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        self.http_factory.protocol = BoundedChannel
        super().listen_success(port)

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            transport = protocol.transport
            transport.bufferSize = limits.UNSENT_BYTES
            transport.unregisterProducer()
            transport.registerProducer(SlowReaderGuard(transport), True)


class CommandLine(cli.CommandLineInterface):  # type: ignore[misc]
    server_class = Server


def serve(host: str, port: int) -> None:
    options = {
        "--bind": host,
        "--port": port,
        "--verbosity": 0,
        "--websocket_timeout": -1,
        # Daphne's limit on messages also binds those that it sends, so this one is on frames.
        "--websocket-max-frame-size": limits.FRAME_BYTES,
    }
    arguments = [f"{name}={value}" for name, value in options.items()]
    CommandLine().run([*arguments, "dragons.site.asgi:application"])
