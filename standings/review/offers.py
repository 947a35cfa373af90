"""Which review the home offers, around the close of a year or a season."""

from datetime import date

from django.db.models import Case, Exists, FilteredRelation, OuterRef, Q, Subquery, When

from spoofleague.leagues.cache import cached
from spoofleague.leagues.calendar import DAY
from spoofleague.leagues.models import League
from standings.review.occasions import Occasion
from standings.rules.tallies import Facet
from standings.tallies.services import tallies_of

FROM_DECEMBER, UNTIL_JANUARY = 27, 21
DAYS_AFTER_SEASON = 14


def offered_review(league: League) -> Occasion | None:
    """The latest season to end comes before the year. A period with no games is not offered."""
    offer = cached(league, "offered_review", lambda: _find(league))
    return offer and Occasion(league, *offer)


def _closing_year(today: date) -> int | None:
    if today.month == 12 and today.day >= FROM_DECEMBER:
        return today.year
    return today.year - 1 if today.month == 1 and today.day <= UNTIL_JANUARY else None


def _find(league: League) -> tuple[str, date, date, int | None] | None:
    """In one query, with a row for each season that has just ended, or else one row of nulls."""
    today, year = league.today, _closing_year(league.today)
    first, last = date(year or today.year, 1, 1), date(year or today.year, 12, 31)
    ends = [today - ago * DAY for ago in range(1, DAYS_AFTER_SEASON + 1)]
    days = tallies_of(league).filter(facet=Facet.DAY, played__gt=0)
    by_its_end = days.filter(key__lte=OuterRef("last_key")).order_by("-key")
    rows = (
        League.objects.filter(pk=league.pk)
        .annotate(
            ended=FilteredRelation("seasons", condition=Q(seasons__end__in=ends)),
            last_key=Case(*(When(ended__end=end, then=end.toordinal()) for end in ends), default=0),
            last_played=Subquery(by_its_end.values("key")[:1]),
            in_year=Exists(days.filter(key__range=(first.toordinal(), last.toordinal()))),
        )
        .order_by("-ended__end", "ended__start", "ended__pk")
        .values_list(
            "ended__name", "ended__start", "ended__end", "ended__pk", "last_played", "in_year"
        )
    )
    for name, start, end, season, last_played, _ in rows:
        if season and last_played and last_played >= start.toordinal():
            return name, start, end, season
    return (str(year), first, last, None) if year and rows[0][-1] else None
