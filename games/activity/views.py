from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.activity import queries
from spoofleague.leagues.access import member_page
from spoofleague.leagues.models import Member


@member_page
def activity(request: HttpRequest, member: Member) -> HttpResponse:
    page = queries.activity_page(member.league, request.GET.get("cursor"))
    return render(request, "activity/activity.html", {"page": page})
