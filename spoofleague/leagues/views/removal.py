"""The pages on which an owner removes a member, or makes an owner a plain member."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from spoofleague.leagues import keys, removals
from spoofleague.leagues.forms import Ticks
from spoofleague.leagues.models import Key, Member
from spoofleague.leagues.services import NEEDS_AN_OWNER
from spoofleague.web.forms import flashing
from spoofleague.web.links import link_to

_OTHERS_SHOWN = 5
_ENDED = {
    Key.Kind.DEVICE: "A device that used their code is signed out. It was in as: {names}.",
    Key.Kind.TOKEN: "Revoked: {names}.",
    Key.Kind.RECOVERY: "In need of a new recovery code: {names}.",
}


def _to_ask_about(found: Sequence[Key]) -> list[Key]:
    return [key for key in found if key.kind != Key.Kind.LINK]


def _tell_of(request: HttpRequest, ended: Sequence[Key]) -> None:
    for kind, sentence in _ENDED.items():
        of_kind = (key for key in ended if key.kind == kind)
        names = (key.name if kind == Key.Kind.TOKEN else key.member.name for key in of_kind)
        if listed := ", ".join(dict.fromkeys(names)):
            messages.info(request, sentence.format(names=listed))


def _same_person(other: Member) -> dict[str, Any]:
    everybody = removals.may_be_the_same_person(other)
    return {"others": everybody[:_OTHERS_SHOWN], "more": max(everybody.count() - _OTHERS_SHOWN, 0)}


def ask(request: HttpRequest, other: Member) -> HttpResponse:
    webhooks = removals.webhooks_seen_by(other)
    context = {
        "other": other,
        "keys": _to_ask_about(keys.keys_from_codes_of(other)),
        "webhooks": [(webhook, removals.may_have_added(other, webhook)) for webhook in webhooks],
    }
    return render(request, "leagues/remove_member.html", context | _same_person(other))


def remove(request: HttpRequest, other: Member) -> HttpResponse:
    ticks = Ticks.read(request.POST)
    old_links = {field: request.POST.get(field, "") for field in removals.LINKS}
    ended, webhooks = removals.expel_member(other, ticks, old_links)
    _tell_of(request, ended)
    if webhooks:
        messages.info(request, f"Nothing more is sent to {', '.join(w.hint for w in webhooks)}.")
    are_new = all(getattr(other.league, field) != old for field, old in old_links.items())
    return redirect(request.path + ("?new" if are_new and ticks.ends("links") else ""))


def outcome(request: HttpRequest, other: Member) -> HttpResponse:
    """It has the links as they are now, and the question's address, so Back finds them too."""
    league = other.league
    context = {
        "other": other,
        "are_new": "new" in request.GET,
        "link": link_to(request, reverse("join", args=[league.invite_code])),
        "board": link_to(request, reverse("board", args=[league.board_code])),
        "webhooks": removals.webhooks_seen_by(other),
    }
    return render(request, "leagues/removed_member.html", context | _same_person(other))


def ask_to_demote(request: HttpRequest, other: Member) -> HttpResponse:
    if not other.is_owner:
        return redirect("members", other.league.slug)
    if not other.league.members.filter(active=True, is_owner=True).exclude(pk=other.pk).exists():
        messages.error(request, NEEDS_AN_OWNER)
        return redirect("members", other.league.slug)
    context = {"other": other, "keys": _to_ask_about(removals.owners_keys_from_codes_of(other))}
    return render(request, "leagues/demote_owner.html", context)


def demote(request: HttpRequest, other: Member) -> None:
    with flashing(request, f"{other.name} is no longer an owner."):
        _tell_of(request, removals.demote(other, Ticks.read(request.POST)))
