from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter

from standings.crowns.converters import DayConverter


class StandingsConfig(AppConfig):
    name = "standings"

    def ready(self) -> None:
        register_converter(DayConverter, "day")
        for receivers in ("standings.crowns.deciding", "standings.crowns.announcing"):
            import_module(receivers)
