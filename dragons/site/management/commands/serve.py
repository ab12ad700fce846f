import socket
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from dragons.heroes import invitations
from dragons.site import machine
from dragons.site.server import serve

EVERYWHERE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Serve the game, and set up its world first if need be."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets the LAN in")
        parser.add_argument("--port", type=int, default=8000, help="8000 unless told otherwise")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            socket.create_server((host, port), family=family).close()
        except (OSError, OverflowError) as error:
            reason = str(error).partition(" (while")[0].rpartition("] ")[2]
            raise SystemExit(
                f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host."
            ) from None
        import_module("dragons.site.asgi")  # Refuses here, before the welcome, if it must.
        if host in EVERYWHERE:
            settings.LAN_ADDRESS = next(iter(machine.lan_addresses()), "")
        machine.allow_many_sockets()
        self.welcome(host, port)
        serve(host, port)
        self.stdout.write("Stopped. Every battle will go on from where it is.")
        self.stdout.flush()

    def welcome(self, host: str, port: int) -> None:
        here = "127.0.0.1" if host in EVERYWHERE else f"[{host}]" if ":" in host else host
        address = settings.PUBLIC_URL or f"http://{here}:{port}"
        lines = [f"Warriors and Dragons is at {address}/"]
        if settings.PUBLIC_URL:
            lines.append(f"It listens on http://{here}:{port}/")
        elif host in EVERYWHERE:
            lines += [
                f"Friends on your network can open http://{lan}:{port}/"
                for lan in machine.lan_addresses()
            ]
        lines.append(f"Its data is in {settings.DATA_DIR}. Ctrl+C stops it.")
        if offer := invitations.for_first_admin():
            link = f"{address}{offer.get_absolute_url()}"
            lines.append(f"To become its admin, open this link, which works once: {link}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
