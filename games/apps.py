from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for receivers in ("games.imports.cleanup",):
            import_module(receivers)
