from importlib import import_module

from django.apps import AppConfig


class HeroesConfig(AppConfig):
    name = "dragons.heroes"
    verbose_name = "Players"

    def ready(self) -> None:
        import_module("dragons.heroes.notices")
