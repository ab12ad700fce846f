import sys

from django.apps import AppConfig
from twisted.internet import asyncioreactor

# Daphne, the next app to load, keeps an asyncio reactor that it finds installed.
if sys.platform != "win32" and "twisted.internet.reactor" not in sys.modules:
    import uvloop

    asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]


class SiteConfig(AppConfig):
    name = "dragons.site"
    label = "dragons"
