"""When the games of a sheet that gives no times are taken to have been played."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from uuid import UUID

from games.imports.readers.results import ReadGame
from spoofleague.leagues.calendar import FIRST_DAY, Calendar

_STEP = timedelta(milliseconds=1)  # too little to leave the day, with room for a row put in later


def runs_newest_first(games: Iterable[ReadGame]) -> bool:
    """By most of its steps from one day to the next. A sheet of one day runs downwards."""
    days = (game.when.toordinal() for game in games)
    return sum((after < before) - (after > before) for before, after in pairwise(days)) > 0


def noon_of(calendar: Calendar, day: date, now: datetime) -> datetime:
    """Noon, or the week's start hour if that is later, and never after now."""
    if day.year < FIRST_DAY.year - 1:
        return datetime.combine(day, time(12), UTC)  # which check_game refuses
    noon = calendar.localise(datetime.combine(day, time(12)))
    return min(max(noon, calendar.start_of(day)), now)


def moments_in_order(
    calendar: Calendar,
    games: Mapping[UUID, ReadGame],
    booked: Mapping[UUID, datetime],
    now: datetime,
) -> dict[UUID, datetime]:
    """A moment for each new game that has only a day, unless that day is yet to come.

    `games` are oldest first. They keep that order, also among those that have a time and those
    that are `booked` already.
    """
    today = calendar.day_of(now)
    days = {game.when for game in games.values() if not isinstance(game.when, datetime)}
    if not days:
        return {}
    by_day: dict[date, list[UUID | datetime]] = defaultdict(list)
    for uuid, game in games.items():
        when = booked.get(uuid, game.when)
        if not isinstance(when, datetime):
            if when <= today:
                by_day[when].append(uuid)
        elif FIRST_DAY.year <= when.year <= today.year:
            moment = calendar.localise(when)
            if (day := calendar.day_of(moment)) in days and moment <= now:
                by_day[day].append(moment)
    last_in_second = {moment.replace(microsecond=0): moment for moment in sorted(booked.values())}
    moments: dict[UUID, datetime] = {}
    for day, entries in by_day.items():
        noon = noon_of(calendar, day, now)
        start = calendar.start_of(day) if day >= FIRST_DAY else noon
        if noon in last_in_second:  # an earlier file has games of this day
            noon = last_in_second[noon] + _STEP
        moments |= _spread([*entries, now + _STEP], start - _STEP, noon)
    return moments


def _spread(
    entries: list[UUID | datetime], previous: datetime, noon: datetime
) -> dict[UUID, datetime]:
    """Each run of games with no time goes as near to noon as the times around it allow."""
    moments: dict[UUID, datetime] = {}
    earliest = previous + _STEP
    run: list[UUID] = []
    for entry in entries:
        if isinstance(entry, UUID):
            run.append(entry)
            continue
        step = min(_STEP, abs(entry - previous) / (len(run) + 1))
        first = max(min(noon, entry - len(run) * step), previous + step, earliest)
        moments |= {uuid: first + place * step for place, uuid in enumerate(run)}
        run, previous = [], entry
    return moments
