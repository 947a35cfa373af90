"""The activity log's entries that are not about one game.

Each stores ids and values in `Activity.details`, and is worded when it is read. So it follows a
rename, and forgetting a person has only people's own words to clean.
"""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from django.db.models import Field
from django.template.defaultfilters import pluralize

from games.models import Action
from spoofleague.leagues.calendar import DAY, WEEK, title_of_days
from spoofleague.leagues.models import League, Member

Names = Mapping[int, str]


def note_activity(league: League, action: Action, by: Member | None, **details: Any) -> None:
    """The details are the arguments of the action's function below, as JSON can hold them."""
    league.activity.create(action=action, by=by, details=details)


def worded(action: str, details: Mapping[str, Any], names: Names) -> str:
    return _WORDING[Action(action)](names, **details)


def _player(names: Names, player: int, changed: list[str], was: str = "", now: str = "") -> str:
    """`was` and `now` are the names of a rename, until the player is forgotten."""
    sentences = {
        "name": "Renamed {was} to {now}." if was else "Renamed {name}.",
        "archived": "Archived {name}.",
        "returned": "Brought {name} back.",
        "grade": "Changed {name}'s grade.",
        "born": "Changed {name}'s date of birth.",
    }
    told = " ".join(sentences[change] for change in changed)
    return told.format(name=names[player], was=was, now=now)


def _merged(names: Names, player: int, into: int) -> str:
    if names[player] == names[into]:
        return f"Merged two records of {names[into]}."
    return f"Merged {names[player]} into {names[into]}."


def _forgot(names: Names, stand_in: str) -> str:
    return f"They are now {stand_in}."


def _imported(names: Names, count: int) -> str:
    return f"{count:,} game{pluralize(count)} came in from a file."


def _unimported(names: Names, count: int) -> str:
    return f"{count:,} imported game{pluralize(count)} left the book."


def _cleared(names: Names, count: int) -> str:
    return f"Ticked off {count:,} forfeit{pluralize(count)}."


def _settings(names: Names, before: dict[str, Any], after: dict[str, Any]) -> str:
    return " ".join(
        f"{field.verbose_name.capitalize()}: {_shown(field, before)} → {_shown(field, after)}."
        for field in League._meta.fields
        if field.name in after
    )


def _shown(field: "Field[Any, Any]", settings: dict[str, Any]) -> str:
    value = settings[field.name]
    if isinstance(value, bool):
        return "on" if value else "off"
    if field.name == "week_start_hour":
        return f"{value:02}:00"
    return str(dict(field.flatchoices).get(value, value))


def _named(names: Names, player: int, week: str, reason: str) -> str:
    return f"{names[player]}, for {_week(names, week)}: {reason}"


def _week(names: Names, week: str) -> str:
    start = date.fromisoformat(week)
    return title_of_days(start, start + WEEK - DAY)


def _seasons(
    names: Names, before: dict[str, str] | None = None, after: dict[str, str] | None = None
) -> str:
    if before and after:
        return f"Changed {_season(**before)} to {_season(**after)}."
    return f"Removed {_season(**before)}." if before else f"Added {_season(**after or {})}."


def _season(name: str, start: str, end: str) -> str:
    return f"{name} ({title_of_days(date.fromisoformat(start), date.fromisoformat(end))})"


_WORDING: dict[Action, Callable[..., str]] = {
    Action.PLAYER: _player,
    Action.MERGED: _merged,
    Action.FORGOT: _forgot,
    Action.IMPORTED: _imported,
    Action.UNIMPORTED: _unimported,
    Action.CLEARED: _cleared,
    Action.SETTINGS: _settings,
    Action.RECUT: _settings,
    Action.NAMED: _named,
    Action.WITHDREW: _week,
    Action.SEASON: _seasons,
}
