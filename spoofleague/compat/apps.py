from importlib import import_module
from typing import Any

from django.apps import AppConfig, apps
from django.db.models.query_utils import DeferredAttribute


class _WordedOnReading(DeferredAttribute):
    """`Activity.summary` reads as a sentence, though new rows store only their details."""

    def __get__(self, entry: Any, cls: Any = None) -> Any:
        from games.describing import summary_of
        from spoofleague.leagues.roster import roster_of

        if entry is not None and not entry._state.adding and entry.details:
            return summary_of(entry, roster_of(entry.league))
        return super().__get__(entry, cls)

    def __set__(self, entry: Any, summary: str) -> None:
        vars(entry)["summary"] = summary


class CompatConfig(AppConfig):
    name = "spoofleague.compat"

    def ready(self) -> None:
        import_module("spoofleague.compat.views")  # for its hook
        activity: Any = apps.get_model("games.Activity")
        activity.summary = _WordedOnReading(activity._meta.get_field("summary"))
