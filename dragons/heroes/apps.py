from django.apps import AppConfig


class HeroesConfig(AppConfig):
    name = "dragons.heroes"
    verbose_name = "Players"
