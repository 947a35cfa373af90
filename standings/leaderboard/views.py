"""The leaderboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from spoofleague.leagues.access import member_page
from spoofleague.leagues.calendar import DAY
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import crowned_weeks
from standings.leaderboard.forms import period_asked_for
from standings.leaderboard.queries import Table, table_for
from standings.rules.periods import KINDS, Period


@member_page
def leaderboard(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    table = table_for(league, period_asked_for(league, request.GET))
    instead = None if request.GET or table.has_players else _last_worth_showing(league)
    table = instead or table
    period = table.period
    context = {
        "table": table,
        "is_instead": instead is not None,
        "shows_carried": period.kind == "all" and roster_of(league).any_carried,
        "kinds": KINDS,
        "earlier": period.start and period.start.year > 1900 and period.start - DAY,
        "later": period.end and period.end < league.today and period.end + DAY,
    }
    return render(request, "leaderboard/leaderboard.html", context)


def _last_worth_showing(league: League) -> Table | None:
    """For a week with no game yet. A crew that plays one night has six such days in seven."""
    reign = crowned_weeks(league).filter(verdict__isnull=False).order_by("start").last()
    if reign:
        return table_for(league, reign.period)
    return table_for(league, Period("all")) if roster_of(league).any_carried else None
