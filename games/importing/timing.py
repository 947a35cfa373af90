"""When the games of a sheet that gives no times are taken to have been played."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from uuid import UUID

from games.importing.readers.reading import ReadGame
from spoofleague.leagues.calendar import FIRST_DAY, Calendar

STEP = timedelta(microseconds=1)  # enough to order games, and too little to leave their day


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
    calendar: Calendar, games: Mapping[UUID, ReadGame], now: datetime
) -> dict[UUID, datetime]:
    """A moment for each game that has only a day, unless that day is yet to come.

    `games` are oldest first. They keep that order, also among the day's games that have a time.
    """
    today = calendar.day_of(now)
    days = {game.when for game in games.values() if not isinstance(game.when, datetime)}
    by_day: dict[date, list[UUID | datetime]] = defaultdict(list)
    for uuid, game in games.items() if days else ():
        if not isinstance(game.when, datetime):
            if game.when <= today:
                by_day[game.when].append(uuid)
        elif FIRST_DAY.year <= game.when.year <= today.year:
            moment = calendar.localise(game.when)
            if (day := calendar.day_of(moment)) in days and moment <= now:
                by_day[day].append(moment)
    moments: dict[UUID, datetime] = {}
    for day, entries in by_day.items():
        moments |= _spread(calendar, day, entries, now)
    return moments


def _spread(
    calendar: Calendar, day: date, entries: list[UUID | datetime], now: datetime
) -> dict[UUID, datetime]:
    """Each run of games with no time goes as near to noon as the times around it allow."""
    noon = noon_of(calendar, day, now)
    earliest = calendar.start_of(day) if day >= FIRST_DAY else noon
    moments: dict[UUID, datetime] = {}
    run: list[UUID] = []
    for entry in [*entries, now + STEP]:
        if isinstance(entry, UUID):
            run.append(entry)
            continue
        first = max(min(noon, entry - len(run) * STEP), earliest)
        moments |= {uuid: first + place * STEP for place, uuid in enumerate(run)}
        run, earliest = [], entry + STEP
    return moments
