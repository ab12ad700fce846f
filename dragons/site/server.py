"""Daphne, set up for a game."""

import os
import sys
import threading
from typing import Any

from autobahn.twisted import websocket as twisted_framing
from autobahn.websocket import protocol as framing
from daphne import cli, server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor

from dragons.site.garbage import Collector
from dragons.site.http_channel import BoundedChannel
from dragons.web import limits

# How long one thread may keep the interpreter from another. A transaction gives it up at each row
# that it reads, and holds the write lock while it waits for it back. Python's own is 5 ms.
SWITCH_SECONDS = 0.0002
STOP_SECONDS = 3


def write_at_once(transport: Any) -> None:
    """Twisted would first ask the event loop whether the socket has room, and it nearly always has.

    A reader who leaves too much unread is dropped.
    """
    wait_for_room = transport.startWriting

    def start_writing() -> None:
        closing = transport.disconnecting or not transport._tempDataLen
        if closing or transport.doWrite() or transport.dataBuffer:
            wait_for_room()
            if len(transport.dataBuffer) + transport._tempDataLen > limits.UNSENT_BYTES:
                transport.abortConnection()

    transport.startWriting = start_writing


class Server(server.Server):  # type: ignore[misc]
    def run(self) -> None:
        self.collector = Collector()
        super().run()

    def listen_success(self, port: Any) -> None:
        self.http_factory.protocol = BoundedChannel
        super().listen_success(port)

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            protocol.transport.unregisterProducer()  # The HTTP channel that it began as.
            write_at_once(protocol.transport)

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            self.collector.socket_closed(len(self.connections))


class CommandLine(cli.CommandLineInterface):  # type: ignore[misc]
    server_class = Server


def exit_soon() -> None:
    """Work in flight gets a moment to end. Cutting it off is as safe as a crash."""
    timer = threading.Timer(STOP_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()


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
    # Autobahn colours the arguments of a debug line for every frame, though it is never logged.
    for module in (framing, twisted_framing):
        vars(module).update(hltype=type, hlval=type)
    sys.setswitchinterval(SWITCH_SECONDS)
    reactor.addSystemEventTrigger("before", "shutdown", exit_soon)  # type: ignore[arg-type]
    CommandLine().run([*arguments, "dragons.site.asgi:application"])
