"""League days as conditions on `played_at`, which an index can follow."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Q

from spoofleague.leagues.calendar import Calendar

_MINUTE = timedelta(minutes=1)


def from_day(calendar: Calendar, day: date) -> Q:
    """Played on that league day, or later."""
    start = calendar.start_of(day)
    if resumed := _day_before_resumes(calendar, day):
        return Q(played_at__gte=start) & ~Q(played_at__gte=resumed[0], played_at__lt=resumed[1])
    return Q(played_at__gte=start)


def before_day(calendar: Calendar, day: date) -> Q:
    start = calendar.start_of(day)
    if resumed := _day_before_resumes(calendar, day):
        return Q(played_at__lt=resumed[1]) & ~Q(played_at__gte=start, played_at__lt=resumed[0])
    return Q(played_at__lt=start)


def _day_before_resumes(calendar: Calendar, day: date) -> tuple[datetime, datetime] | None:
    """From when and until when, if the clocks go back over the start of the day."""
    first_start = calendar.start_of(day)
    hour_again = time(calendar.week_start_hour, fold=1)
    second_start = datetime.combine(day, hour_again, calendar.zone).astimezone(UTC)
    resumes = second_start
    while resumes > first_start and calendar.day_of(resumes - _MINUTE) < day:
        resumes -= _MINUTE
    return (resumes, second_start) if resumes < second_start else None
