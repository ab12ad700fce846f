"""Reading the addresses that a host sets. A message never repeats one that may hold a password."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

import environ
from django.http.request import split_domain_port

DEFAULT_PORTS = {"http": 80, "https": 443}


def public_origin(url: str) -> str:
    """The address as a browser writes it in an Origin header."""
    if not url:
        return ""
    try:
        parts = urlsplit(url.strip())
        host, _ = split_domain_port(parts.netloc.encode("idna").decode())
        extras = parts.path.strip("/") or parts.query or parts.fragment
        if host and parts.scheme in DEFAULT_PORTS and not extras:
            usual = parts.port in (None, DEFAULT_PORTS[parts.scheme])
            return f"{parts.scheme}://{host}{'' if usual else f':{parts.port}'}"
    except ValueError:
        pass
    raise SystemExit(
        "DRAGONS_PUBLIC_URL must be http:// or https://, a host and perhaps a port, with no path: "
        "https://dragons.example.org, for example."
    )


def networks(names: list[str]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(name.strip(), strict=False) for name in names]
    except ValueError as error:
        raise SystemExit(f"DRAGONS_PROXIES lists addresses or networks: {error}.") from None


def database(url: str) -> dict[str, Any]:
    if re.match(r"(postgres|postgresql|sqlite)://", url):
        try:
            found: dict[str, Any] = environ.Env.db_url_config(url)
            if found["NAME"] not in ("", ":memory:"):
                return found
        except ValueError:
            pass
    raise SystemExit(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME, "
        "with any punctuation in the password percent-encoded."
    )


def redis(url: str) -> str:
    try:
        if not url or (re.match(r"(rediss?|unix)://", url) and urlsplit(url).port != 0):
            return url
    except ValueError:
        pass
    raise SystemExit("REDIS_URL must look like redis://HOST:6379/0 or redis://:PASSWORD@HOST/0.")
