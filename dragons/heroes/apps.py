from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate
from django.urls import register_converter

from dragons.heroes import last_ids
from dragons.web.ids import IdConverter


class HeroesConfig(AppConfig):
    name = "dragons.heroes"
    verbose_name = "Players"

    def ready(self) -> None:
        import_module("dragons.heroes.departures")
        import_module("dragons.heroes.presence")
        register_converter(IdConverter, "id")
        pre_migrate.connect(last_ids.note, sender=self)
        post_migrate.connect(last_ids.put_back, sender=self)
