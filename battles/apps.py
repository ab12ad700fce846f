from importlib import import_module

from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        for module in (
            "modes.duels",
            "modes.spars",
            "modes.lessons",
            "modes.delves",
            "modes.raids",
            "arena.challenges",
            "nights.actions",
            "live.chat",
            "forfeits",
        ):
            import_module(f"battles.{module}")
