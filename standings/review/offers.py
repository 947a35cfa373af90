"""Which review the home offers, around the close of a year or a season."""

from datetime import date

from spoofleague.leagues.calendar import DAY
from spoofleague.leagues.models import League
from standings.review.occasions import Occasion, year_occasion
from standings.rules.tallies import Facet
from standings.tallies.services import tallies_of

FROM_DECEMBER, UNTIL_JANUARY = 27, 21
DAYS_AFTER_SEASON = 14


def offered_review(league: League) -> Occasion | None:
    """The latest season to end comes before the year. A period with no games is not offered."""
    today = league.today
    ended = league.seasons.filter(end__range=(today - DAYS_AFTER_SEASON * DAY, today - DAY))
    closing = [
        Occasion(league, season.name, season.start, season.end, season.pk)
        for season in ended.order_by("-end", "start", "pk")
    ]
    if year := _closing_year(today):
        closing.append(year_occasion(league, year))
    return next(filter(_has_games, closing), None)


def _closing_year(today: date) -> int | None:
    if today.month == 12 and today.day >= FROM_DECEMBER:
        return today.year
    return today.year - 1 if today.month == 1 and today.day <= UNTIL_JANUARY else None


def _has_games(occasion: Occasion) -> bool:
    days = occasion.start.toordinal(), occasion.end.toordinal()
    played = tallies_of(occasion.league).filter(facet=Facet.DAY, played__gt=0)
    return played.filter(key__range=days).exists()
