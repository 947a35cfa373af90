"""Changing a league's settings. A new time zone or week start cuts all its weeks again."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from typing import Any

from games.activity.services import note_activity
from games.models import Action
from spoofleague.db.snapshots import snapshot
from spoofleague.leagues.locks import reload, writing
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.services import check_settings
from spoofleague.web.heavy import heavy_work
from spoofleague.web.refusals import Conflict
from standings.crowns.calendar_changes import move_weeks
from standings.crowns.services import crown_due_weeks
from standings.manage.previews import CrownMove, crown_moves
from standings.tallies.forecasts import Forecast, forecast
from standings.tallies.recounts import Recount, again_if_overtaken, recounting


@again_if_overtaken
def update_league(league: League, changes: Mapping[str, Any], by: Member | None = None) -> None:
    changes = check_settings(changes)
    reload(league)
    if changes_calendar(league, changes):
        with recounting(league, _forecast(league, changes)) as recount, writing(league):
            _save(league, changes, by, recount)
    else:
        with writing(league):
            _save(league, changes, by, recount=None)


def preview_settings(league: League, changes: Mapping[str, Any]) -> list[CrownMove]:
    with snapshot():
        reload(league)
        if not changes_calendar(league, changes):
            return []
        return crown_moves(league, _forecast(league, changes))


def with_settings(league: League, changes: Mapping[str, Any]) -> League:
    """A copy of the league as it would be. It is not to be saved."""
    changed = copy(league)
    vars(changed).update(check_settings(changes))
    return changed


def changes_calendar(league: League, changes: Mapping[str, Any]) -> bool:
    return with_settings(league, changes).calendar != league.calendar


def heavy_if_new_calendar(
    league: League, changes: Mapping[str, Any]
) -> AbstractContextManager[None]:
    """For a request. No other setting is heavy work."""
    return heavy_work(league.pk) if changes_calendar(league, changes) else nullcontext()


def _forecast(league: League, changes: Mapping[str, Any]) -> Forecast:
    changed = with_settings(league, changes)
    return forecast(league, calendar=changed.calendar, rule=changed.crown_rule)


def _save(
    league: League, changes: Mapping[str, Any], by: Member | None, recount: Recount | None
) -> None:
    if league.out_of_step:
        crown_due_weeks(league)  # under the settings that those weeks were played by
    after = {field: new for field, new in changes.items() if new != getattr(league, field)}
    if not after:
        return
    before = {field: getattr(league, field) for field in after}
    old_calendar = league.calendar
    vars(league).update(after)

    if league.calendar == old_calendar:
        league.save()
        note_activity(league, Action.SETTINGS, by, before=before, after=after)
    elif recount is None:
        raise Conflict("Somebody changed the week a moment ago. Nothing was saved. Try again.")
    else:
        with recount.switching(Action.RECUT, by):
            league.turn_to_this_week()
            league.save()
            note_activity(league, Action.RECUT, by, before=before, after=after)
            move_weeks(league, old_calendar)
