"""The ways in: creating a league, an invitation, a sign-in link or a code."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from spoofleague.errors import problem
from spoofleague.forms import reporting_to
from spoofleague.leagues import access, keys, membership
from spoofleague.leagues.forms import CodeForm, NewLeagueForm, PickNameForm
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import roster_of
from spoofleague.links import link_to

SIGNUP_CLOSED = "This site does not let visitors create leagues. Ask its operator."
RECOVERY_COOKIE = "recovery_code"


def start(request: HttpRequest) -> HttpResponse:
    leagues = access.leagues_signed_in(request)
    if "launch" in request.GET and len(leagues) == 1:  # opened from the home screen
        return redirect(leagues[0].path)
    form = NewLeagueForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not settings.OPEN_SIGNUP:
        raise PermissionDenied(SIGNUP_CLOSED)
    if form.is_valid():
        with reporting_to(form):
            owner = membership.create_league(**form.cleaned_data)
            welcome_path = reverse("welcome", args=[owner.league.slug])
            response = access.sign_in(redirect(welcome_path), owner)
            # Only a digest is stored, so the browser carries the code to the page that shows it.
            response.set_signed_cookie(
                RECOVERY_COOKIE,
                keys.make_recovery_code(owner),
                max_age=600,
                path=welcome_path,
                secure=settings.HTTPS,
                httponly=True,
                samesite="Lax",
            )
            return response
    context = {
        "form": form,
        "leagues": leagues,
        "open_signup": settings.OPEN_SIGNUP,
    }
    return render(request, "leagues/start.html", context, status=400 if form.errors else 200)


@never_cache
@access.owner_page
def welcome(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "recovery_code": request.get_signed_cookie(RECOVERY_COOKIE, None, max_age=600),
        "link": link_to(request, reverse("join", args=[member.league.invite_code])),
    }
    return render(request, "leagues/welcome.html", context)


def name_choices(league: League) -> dict[str, Any]:
    claimed = membership.claimed_players(league)
    players = [player for player in roster_of(league).by_name if not player.archived]
    return {
        "free": [player for player in players if player.pk not in claimed],
        "taken": [player for player in players if player.pk in claimed],
    }


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    league = League.objects.filter(invite_code=code).first()
    if league is None:
        detail = "This invitation was replaced, or its league deleted. Ask whoever gave it to you."
        return problem(request, 404, "An old invitation", detail)
    if access.device_key(request, league.slug):
        return redirect("home", league.slug)
    form = PickNameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with reporting_to(form):
            picked = form.cleaned_data
            member = membership.join_league(league, picked["player"], picked["new_name"])
            messages.success(request, f"You're in, as {member.name}.", extra_tags="not-me")
            return access.sign_in(redirect("home", league.slug), member)
    context = {"form": form, "joining": access.open_league(league), **name_choices(league)}
    return render(request, "leagues/join.html", context, status=400 if form.errors else 200)


@never_cache
def signin_link(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST uses the link up: chat apps fetch links to preview them."""
    if request.method == "POST":
        if member := keys.redeem(code):
            return access.sign_in(redirect("home", member.league.slug), member)
    elif key := keys.find_link(code):
        return render(request, "leagues/signin_link.html", {"as_member": key.member})
    detail = "A sign-in link works once, for half an hour. Ask for a new one."
    return problem(request, 404, "That link is used up", detail)


def signin_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if member := keys.redeem(form.cleaned_data["code"]):
            return access.sign_in(redirect("home", member.league.slug), member)
        form.add_error(
            "code", "That code is mistyped, used up or too old. Check it, or get a new one."
        )
    status = 400 if form.errors else 200
    return render(request, "leagues/signin_code.html", {"form": form}, status=status)
