"""The activity log's entries that are not about one game.

Each stores ids and values in `Activity.details`, and is worded when it is read. So it follows a
rename, and forgetting a person has only people's own words to clean.
"""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games.models import Action, Activity
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.signals import name_picked


def note_activity(league: League, action: Action, by: Member | None, **details: Any) -> None:
    league.activity.create(action=action, by=by, details=details)


@receiver(name_picked)
def _note_name_picked(member: Member, left: int | None, **_: Any) -> None:
    """What they did under the old name stays theirs, and says which name it was done under."""
    names = {key: pk for key, pk in {"player": member.player_id, "left": left}.items() if pk}
    if left:
        mark_as_done_by(Activity.objects.all(), member, left)
    note_activity(member.league, Action.PICKED, member, **names)


def name_left_by(member: Member) -> int | None:
    """The player whose name this member last gave up, if they ever have."""
    picks = Activity.objects.filter(by=member, action=Action.PICKED, details__has_key="left")
    pick = picks.order_by("pk").last()
    return pick.details["left"] if pick and pick.details else None


def mark_as_done_by(history: QuerySet[Any], member: Member, player_id: int) -> None:
    """Set `as_player` on what a member has done since they picked that player's name."""
    picks = Activity.objects.filter(by=member, action=Action.PICKED, details__player=player_id)
    done = history.filter(by=member, as_player=None)
    if pick := picks.order_by("pk").last():
        done = done.filter(at__gte=pick.at)
    done.update(as_player=player_id)
