import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache

from spoofleague.leagues import access
from spoofleague.leagues.limits import JOINS, limited
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.receipts import admit_once, admitted_before
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.services import claimed_players
from spoofleague.web.errors import problem
from spoofleague.web.forms import form_page, posted, reporting_to
from spoofleague.web.links import link_to
from standings.join.forms import PickNameForm
from standings.join.services import claim_name, join_league

# Signal calls itself WhatsApp, and iMessage calls itself facebookexternalhit. Cubot makes phones.
_CRAWLERS = re.compile(
    r"^whatsapp|^viber|facebookexternalhit|(?<!cu)bot\b|crawler|spider|preview|\+https?://",
    re.IGNORECASE,
)


def _name_choices(league: League) -> dict[str, Any]:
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
        return render(request, "join/invitation.html", {"preview": preview})
    if earlier := admitted_before(request):  # the reply that signed them in was lost
        return _joined(request, earlier)
    form = PickNameForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            picked = form.cleaned_data["player"], form.cleaned_data["new_name"]
            member = admit_once(request, lambda: join_league(league, *picked))
            return _joined(request, member)
    context = {"joining": league, "preview": preview, **_name_choices(league)}
    return form_page(request, "join/join.html", form, **context)


@access.member_page
def pick_name(request: HttpRequest, member: Member) -> HttpResponse:
    form = PickNameForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            claim_name(member, form.cleaned_data["player"], form.cleaned_data["new_name"])
            return redirect("home", member.league.slug)
    return form_page(
        request, "join/join.html", form, joining=member.league, **_name_choices(member.league)
    )
