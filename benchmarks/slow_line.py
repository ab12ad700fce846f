"""A proxy on loopback that delays everything between a browser and a server."""

import queue
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

Pieces = queue.SimpleQueue[tuple[float, bytes]]  # Each with the time at which it arrives.


class SlowLine:
    """`url` leads to the port. `round_trip` is in seconds, and may be changed at any time."""

    def __init__(self, port: int, round_trip: float) -> None:
        self.port, self.round_trip = port, round_trip
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.sockets = [self.listener]
        self._spawn(self._accept)

    def close(self) -> None:
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _spawn(self, work: Callable[..., None], *args: object) -> None:
        threading.Thread(target=work, args=args, daemon=True).start()

    def _accept(self) -> None:
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", self.port))
                except OSError:
                    near.close()
                    continue
                self.sockets += [near, far]
                for source, sink in ((near, far), (far, near)):
                    under_way: Pieces = queue.SimpleQueue()
                    self._spawn(self._read, source, under_way)
                    self._spawn(self._write, sink, under_way)

    def _read(self, source: socket.socket, under_way: Pieces) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 16):
                under_way.put((time.monotonic() + self.round_trip / 2, data))
        under_way.put((0, b""))

    def _write(self, sink: socket.socket, under_way: Pieces) -> None:
        with suppress(OSError):
            while (piece := under_way.get())[1]:
                time.sleep(max(0, piece[0] - time.monotonic()))
                sink.sendall(piece[1])
            sink.shutdown(socket.SHUT_WR)
