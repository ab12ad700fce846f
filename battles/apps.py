from importlib import import_module

from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        for module in ("duels", "delves", "raids", "challenges", "chat", "forfeits"):
            import_module(f"battles.{module}")
