from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.book.queries import live_games
from spoofleague.leagues.access import member_page
from spoofleague.leagues.models import Member


@member_page
def export(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"has_games": live_games(member.league).exists()}
    return render(request, "exports/export.html", context)
