from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter

from dragons.web.ids import IdConverter


class HeroesConfig(AppConfig):
    name = "dragons.heroes"
    verbose_name = "Players"

    def ready(self) -> None:
        import_module("dragons.heroes.departures")
        import_module("dragons.heroes.gate")
        import_module("dragons.heroes.presence")
        register_converter(IdConverter, "id")
