"""Changing a league's settings. A new time zone or week start cuts all its weeks again."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from games.activity import note_activity
from games.models import Action
from spoofleague.leagues.calendar import WEEK, Calendar
from spoofleague.leagues.locking import writing
from spoofleague.leagues.membership import check_settings
from spoofleague.leagues.models import League, Member
from standings import tallies
from standings.crowns.deciding import crown_due_weeks, settle_every_week
from standings.models import Week


def update_league(league: League, changes: Mapping[str, Any], by: Member | None = None) -> None:
    with writing(league):
        if league.overdue:
            crown_due_weeks(league)  # under the settings that those weeks were played by
        old_calendar, old_rule = league.calendar, league.crown_rule
        after = {f: new for f, new in check_settings(changes).items() if new != getattr(league, f)}
        if not after:
            return
        before = {field: getattr(league, field) for field in after}
        for field, value in after.items():
            setattr(league, field, value)
        recut = league.calendar != old_calendar
        if recut:
            league.turn_to_this_week()
        league.save()
        action = Action.RECUT if recut else Action.SETTINGS
        note_activity(league, action, by, before=before, after=after)
        if recut:
            _move_weeks(league, old_calendar)
            if replace(old_calendar, week_starts_on=league.week_starts_on) != league.calendar:
                tallies.recount(league)  # the days have moved, and not only the weeks
            settle_every_week(league, action, by)
        if league.crown_rule != old_rule:  # a week that is running again follows a new rule
            league.weeks.filter(start__gte=league.running_week).update(rule="")


def week_overlapping(old: Calendar, week: date, new: Calendar) -> tuple[date, timedelta]:
    """The new week that overlaps an old one most (the earlier, of two equal), and by how much."""
    start, end = old.start_of(week), old.end_of_week(week)
    first = new.week_at(start)
    overlaps = {
        candidate: min(end, new.end_of_week(candidate)) - max(start, new.start_of(candidate))
        for candidate in (first, first + WEEK)
    }
    return max(overlaps.items(), key=lambda pair: pair[1])


def _move_weeks(league: League, old: Calendar) -> None:
    """Each week takes its kept rule, its named king and its history to its new start."""
    moves = [
        (week, *week_overlapping(old, week.start, league.calendar)) for week in league.weeks.all()
    ]
    kept: dict[date, Week] = {}
    # Around a clock change two weeks can land on one. A named king wins, then the larger overlap.
    for week, start, _ in sorted(moves, key=lambda move: (not move[0].named_id, -move[2])):
        if start in kept:
            week.decisions.update(week=kept[start])
            week.delete()
            continue
        week.start, kept[start] = start, week
        if start >= league.running_week:
            week.king, week.verdict = None, None
    Week.objects.bulk_update(kept.values(), ["start", "king", "verdict"], batch_size=200)
