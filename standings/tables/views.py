"""The leaderboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from spoofleague.leagues.access import member_page
from spoofleague.leagues.calendar import DAY
from spoofleague.leagues.models import Member
from spoofleague.leagues.roster import roster_of
from standings import queries
from standings.rules.periods import KINDS
from standings.tables.forms import period_asked_for


@member_page
def leaderboard(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    period = period_asked_for(league, request.GET)
    context = {
        "table": queries.table_for(league, period),
        "shows_carried": period.kind == "all" and roster_of(league).any_carried,
        "kinds": KINDS,
        "earlier": period.start and period.start.year > 1900 and period.start - DAY,
        "later": period.end and period.end < league.today and period.end + DAY,
    }
    return render(request, "tables/leaderboard.html", context)
