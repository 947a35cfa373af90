from datetime import date
from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter


class DayConverter:
    """A day in an address, as `<day:name>`."""

    regex = "(?:19|2[0-9])[0-9]{2}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


class StandingsConfig(AppConfig):
    name = "standings"

    def ready(self) -> None:
        register_converter(DayConverter, "day")
        for receivers in ("standings.receivers", "standings.crowns.announcements"):
            import_module(receivers)
