import sys

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.module_loading import import_string
from twisted.internet import asyncioreactor

# Daphne, the next app to load, keeps an asyncio reactor that it finds installed.
if sys.platform != "win32" and "twisted.internet.reactor" not in sys.modules:
    import uvloop

    asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]


class SiteConfig(AppConfig):
    name = "dragons.site"
    label = "dragons"

    def ready(self) -> None:
        pre_migrate.connect(import_string("dragons.site.backups.before_migrating"), sender=self)
        pre_migrate.connect(import_string("dragons.site.last_ids.note"), sender=self)
        post_migrate.connect(import_string("dragons.site.last_ids.put_back"), sender=self)
        connection_created.connect(import_string("dragons.site.databases.guard"))
