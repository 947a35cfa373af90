from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.queries import live_games
from spoofleague.leagues.access import member_page
from spoofleague.leagues.forms import CROWN_RULES
from spoofleague.leagues.models import Member
from standings.queries import crowned_weeks


@member_page
def export(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    context = {
        "has_games": live_games(league).exists(),
        "crown_rule": CROWN_RULES[league.crown_rule],
        "has_older_rules": crowned_weeks(league).exclude(rule=league.crown_rule).exists(),
    }
    return render(request, "exporting/export.html", context)
