"""A championship's entries in the activity log, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import ngettext

from games.championships.draw import Spot
from games.models import Action
from spoofleague.leagues.text import in_a_row


def word_championship(action: str, details: Mapping[str, Any], names: Mapping[int, str]) -> str:
    match action, details:
        case Action.DREW, {"name": name, "count": count}:
            return f"{name}, with {count} players."
        case Action.RESULT, {"name": name, "table": table, "order": order}:
            return f"{name}. {Spot(*table).title}: {_order(order, names)}."
        case Action.REPLACED, {"name": name, "table": table, "order": order, "replaced": replaced}:
            change = f"{_order(replaced, names)} → {_order(order, names)}"
            return f"{name}. {Spot(*table).title}: {change}."
        case Action.UNPLAYED, {"name": name, "table": table, "replaced": replaced, "count": count}:
            cleared = f"{name}. {Spot(*table).title}: {_order(replaced, names)} → no result."
            later = ngettext(
                "{count} later table was taken back.",
                "{count} later tables were taken back.",
                count,
            )
            return f"{cleared} {later.format(count=count)}" if count else cleared
        case Action.ENTERED, {"name": name, "player": player}:
            return f"{names[player]} joined {name}."
        case Action.RETIRED, {"name": name, "player": player}:
            return f"{names[player]} left {name}."
        case Action.SCRAPPED, {"name": name}:
            return f"Deleted {name}, with its results."
    raise KeyError(action)


def _order(players: Sequence[int], names: Mapping[int, str]) -> str:
    return in_a_row(names[player] for player in players)
