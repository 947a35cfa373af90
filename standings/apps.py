from importlib import import_module

from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "standings"

    def ready(self) -> None:
        for receivers in ("standings.settling", "standings.announcing"):
            import_module(receivers)
