"""What the settings need from the host's machine."""

import hashlib
import re
import socket
import sys
import tempfile
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import django
import psutil
from django.core.management.utils import get_random_secret_key
from filelock import FileLock

if sys.platform != "win32":
    import resource

OPEN_FILES = (10_240, 65_536)  # The first is all that macOS grants.
# The names that containers, virtual machines and VPNs give to their interfaces.
VIRTUAL = re.compile(
    r"^(br-|bridge\d|cni|lx[cd]|tap|u?tun|veth|wg|zt)"
    r"|docker|podman|tailscale|vbox|virbr|virtual|vmnet|vpn|wireguard|zerotier",
    re.IGNORECASE,
)


def secret_key(folder: Path, replacement: str = "") -> str:
    """The key kept in the data folder. Both are made on first use."""
    path = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        with FileLock(folder / "secret-key.lock"):
            if replacement or not path.exists() or not path.stat().st_size:
                path.touch(mode=0o600)
                path.write_text(replacement or get_random_secret_key())
            return path.read_text().strip()
    except OSError as error:
        raise SystemExit(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set DRAGONS_DATA_DIR to a folder that you can write to."
        ) from None


def allow_many_sockets() -> None:
    """Each open page holds one, and a shell may start a program with room for only 256."""
    if sys.platform != "win32":
        for wanted in OPEN_FILES:
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if soft != resource.RLIM_INFINITY and soft < most:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses that are up, with the one likeliest to reach friends first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranks = {}
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in up and entry.family == socket.AF_INET:
                address = ip_address(entry.address)
                virtual = bool(entry.ptp or VIRTUAL.search(name))
                ranks[address] = (address.is_link_local, virtual, not address.is_private)
    return [str(found) for found in sorted(ranks, key=ranks.__getitem__) if not found.is_loopback]


def digest(*folders: Path) -> str:
    """A short name for these folders' contents, and for the Django whose admin files join them."""
    found = hashlib.sha256(django.__version__.encode())
    for path in sorted(path for folder in folders for path in folder.rglob("*.*")):
        found.update(path.read_bytes())
    return found.hexdigest()[:8]
