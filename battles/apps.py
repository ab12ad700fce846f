from importlib import import_module

from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        import_module("battles.challenges")
        import_module("battles.chat")
        import_module("battles.forfeits")
