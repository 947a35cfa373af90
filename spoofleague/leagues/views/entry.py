"""The ways in: an invitation, a sign-in link or a code."""

import re
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache

from spoofleague.leagues import access, keys
from spoofleague.leagues.forms import CodeForm, PickNameForm
from spoofleague.leagues.limits import CODES, JOINS, limited
from spoofleague.leagues.locks import holding
from spoofleague.leagues.models import Key, League, Member
from spoofleague.leagues.receipts import admit_once, admitted_before, receipt_for
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.services import claimed_players, join_league
from spoofleague.web.errors import problem
from spoofleague.web.forms import form_page, posted, reporting_to
from spoofleague.web.links import link_to
from spoofleague.web.refusals import refuse

_BAD_CODE = "That code is mistyped, used up or too old. Check it, or get a new one."
# Signal calls itself WhatsApp, and iMessage calls itself facebookexternalhit. Cubot makes phones.
_CRAWLERS = re.compile(
    r"^whatsapp|^viber|facebookexternalhit|(?<!cu)bot\b|crawler|spider|preview|\+https?://",
    re.IGNORECASE,
)


def name_choices(league: League) -> dict[str, Any]:
    claimed = claimed_players(league)
    players = [player for player in roster_of(league).by_name if not player.archived]
    return {
        "free": [player for player in players if player.pk not in claimed],
        "taken": [player for player in players if player.pk in claimed],
    }


def _is_crawler(request: HttpRequest) -> bool:
    """A person whose browser is taken for one gets past with a button, which adds `?person`."""
    if request.method == "POST" or "person" in request.GET:
        return False
    return bool(_CRAWLERS.search(request.headers.get("User-Agent", "")))


def _preview_of(request: HttpRequest, league: League) -> dict[str, str]:
    """What a chat shows: only the league's name, and a picture that the server need not draw."""
    return {
        "league": league.name,
        "url": link_to(request, request.path).url,
        "picture": link_to(request, static("spoofleague/icon-512.png")).url,
    }


def _joined(request: HttpRequest, member: Member) -> HttpResponse:
    messages.success(request, f"You're in, as {member.name}.", extra_tags="not-me")
    return access.sign_in(redirect("home", member.league.slug), member, request)


@limited(JOINS)
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    league = League.objects.filter(invite_code=code).first()
    if league is None:
        detail = "This invitation was replaced, or its league deleted. Ask whoever gave it to you."
        return problem(request, 404, "An old invitation", detail)
    if access.device_key(request, league.slug):
        return redirect("home", league.slug)
    preview = _preview_of(request, league)
    if _is_crawler(request):
        return render(request, "leagues/invitation.html", {"preview": preview})
    if earlier := admitted_before(request):  # the reply that signed them in was lost
        return _joined(request, earlier)
    form = PickNameForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            picked = form.cleaned_data["player"], form.cleaned_data["new_name"]
            member = admit_once(request, lambda: join_league(league, *picked))
            return _joined(request, member)
    context = {"joining": league, "preview": preview, **name_choices(league)}
    return form_page(request, "leagues/join.html", form, **context)


def _signed_in_as_another(request: HttpRequest, key: Key) -> Member | None:
    """The member whom this device would stop being, if it used that code."""
    present = access.device_key(request, key.member.league.slug)
    return present.member if present and present.member != key.member else None


def _ask_to_sign_in(request: HttpRequest, key: Key, code: str) -> HttpResponse:
    context = {"as_member": key.member, "now": _signed_in_as_another(request, key), "code": code}
    return render(request, "leagues/signin_link.html", context)


def _sign_in_with(request: HttpRequest, code: str) -> HttpResponse:
    key = keys.find_code(code) or receipt_for(request, code)
    if key is None:
        raise refuse("code", _BAD_CODE)
    if _signed_in_as_another(request, key) and "switch" not in request.POST:
        return _ask_to_sign_in(request, key, code)

    def redeem() -> Member:
        if member := keys.redeem(code):
            return member
        raise refuse("code", _BAD_CODE)

    with holding(key.member.league):  # or the code's maker might be removed between the two
        member = admit_once(request, redeem, code, key.makers)
        response = access.sign_in(redirect("home", member.league.slug), member, request, key)
    if keys.is_for_getting_back_in(key) and keys.has_other_keys(member):
        response["Location"] = reverse("devices", args=[member.league.slug])
    return response


@limited(CODES, reads_too=True)  # even a GET tells whether a code is good
@never_cache
def signin_link(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST uses the link up: chat apps fetch links to preview them."""
    if request.method == "POST":
        with suppress(ValidationError):
            return _sign_in_with(request, code)
    elif key := keys.find_link(code):
        return _ask_to_sign_in(request, key, code)
    detail = "A sign-in link works once, for half an hour. Ask for a new one."
    return problem(request, 404, "That link is used up", detail)


@limited(CODES)
@never_cache
def signin_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            return _sign_in_with(request, form.cleaned_data["code"])
    return form_page(request, "leagues/signin_code.html", form)
