"""The activity log's entries that are not about one game.

Each stores ids and values in `Activity.details`, and is worded when it is read. So it follows a
rename, and forgetting a person has only people's own words to clean.
"""

from typing import Any

from games.models import Action, Activity
from spoofleague.leagues.models import League, Member


def note_activity(league: League, action: Action, by: Member | None, **details: Any) -> None:
    league.activity.create(action=action, by=by, details=details)


def name_left_by(member: Member) -> int | None:
    """The player whose name this member last gave up, if they ever have."""
    picks = Activity.objects.filter(by=member, action=Action.PICKED, details__has_key="left")
    pick = picks.order_by("pk").last()
    return pick.details["left"] if pick and pick.details else None
