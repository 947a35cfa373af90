"""Settings, and an owner's changes to the whole book, each shown or confirmed beforehand."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import connection
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.players.services import find_player
from spoofleague.leagues.access import member_page, owner_page, sign_out
from spoofleague.leagues.models import Member
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.services import claimed_players
from spoofleague.web.forms import flashing, form_page, posted, reporting_to
from spoofleague.web.heavy import heavy_work
from standings.manage.deletion import delete_league
from standings.manage.forget.previews import TextsChanged, preview_forgetting
from standings.manage.forget.services import forget_player
from standings.manage.forms import DeleteLeagueForm, MergeForm, SettingsForm, choices_in
from standings.manage.guests import correct_guest, make_regular
from standings.manage.league_settings import turn_to_change, update_league, with_settings
from standings.manage.merges import TheyMet, merge_players
from standings.manage.previews import preview_guest, preview_merge, preview_settings

_TEXTS_A_PAGE = 100


@member_page
def settings_menu(request: HttpRequest, member: Member) -> HttpResponse:
    """Every member may open it, for the export, the activity and the wall board."""
    return render(request, "manage/menu.html")


@owner_page
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    form = SettingsForm(posted(request), initial=vars(league))
    if form.is_valid() and "back" not in request.POST:
        changes = form.changes()
        with reporting_to(form), turn_to_change(league, changes):
            calendar = with_settings(league, changes).calendar
            if calendar != league.calendar and "confirmed" not in request.POST:
                moves = preview_settings(league, changes).moves
                context = {"sent": request.POST.items(), "calendar": calendar, "moves": moves}
                return render(request, "manage/new_weeks.html", context)
            update_league(league, changes, member)
            messages.success(request, "Saved.")
            return redirect("settings", league.slug)
    return form_page(request, "manage/settings.html", form)


@owner_page
def merge(request: HttpRequest, member: Member, player_id: int) -> HttpResponse:
    league, roster = member.league, roster_of(member.league)
    form = MergeForm(posted(request))
    player = find_player(league, player_id)
    if player.pk != player_id and not form.is_bound:  # Back, after the merge
        return redirect("players", league.slug)
    context: dict[str, Any] = {"player": player}
    if form.is_valid():
        into = form.cleaned_data["into"]
        with heavy_work(league.pk), reporting_to(form):
            try:
                if "confirmed" in request.POST:
                    merge_players(league, player_id, into, member)
                    messages.success(request, f"Merged into {roster[into].name}.")
                    return redirect("players", league.slug)
                preview = preview_merge(league, player_id, into)
                context["into"], context["games_moved"] = preview.outcome
                context["moves"] = preview.moves
                context["was_a_guest"] = player.guest or roster[into].guest
                context["both_claimed"] = {player_id, into} <= claimed_players(league)
            except TheyMet as met:
                context["met"] = met.games
                raise
    return form_page(request, "manage/merge.html", form, **context)


@owner_page
def guest(request: HttpRequest, member: Member, player_id: int) -> HttpResponse:
    league, player = member.league, find_player(member.league, player_id)
    if request.method == "POST":
        with heavy_work(league.pk), flashing(request, f"{player.name} is a guest."):
            correct_guest(league, player_id, True, member)
    elif not player.guest:
        with heavy_work(league.pk):
            moves = preview_guest(league, player_id, True).moves
        selves = [player, *player.aliases.all()]
        is_named = league.weeks.filter(Q(named__in=selves) | Q(copied__in=selves)).exists()
        context = {"player": player, "moves": moves, "is_named": is_named}
        return render(request, "manage/guest.html", context)
    return redirect("players", league.slug)


@owner_page
def regular(request: HttpRequest, member: Member, player_id: int) -> HttpResponse:
    league, player = member.league, find_player(member.league, player_id)
    done = f"{player.name} is a regular."
    if "never_a_guest" in request.POST:
        with heavy_work(league.pk), flashing(request, done):
            correct_guest(league, player_id, False, member)
    elif request.method == "POST":
        with flashing(request, done):
            make_regular(league, player_id, member)
    elif player.guest or (player.regular_since and "past_weeks" in request.GET):
        context: dict[str, Any] = {"player": player}
        if "past_weeks" in request.GET:
            with heavy_work(league.pk):
                context["preview"] = preview_guest(league, player_id, False)
        return render(request, "manage/regular.html", context)
    return redirect("players", league.slug)


@owner_page
def forget(request: HttpRequest, member: Member, player_id: int) -> HttpResponse:
    league, player = member.league, find_player(member.league, player_id)
    if player.forgotten and request.method != "POST":  # Back, after the forgetting
        return redirect("players", league.slug)
    choices, seen = choices_in(request.POST), request.POST.get("seen", "")
    confirmed = request.method == "POST" and "page" not in request.POST
    with heavy_work(league.pk):
        if confirmed or player.forgotten:
            with suppress(TextsChanged, ValidationError):  # it is shown again as it is now
                stand_in = forget_player(league, player_id, member, choices, seen).name
                messages.success(request, f"They are now {stand_in}.")
                return redirect("players", league.slug)
        preview = preview_forgetting(league, player, choices)
    changed = confirmed or (request.method == "POST" and seen != preview.seen)
    number = 1 if changed else request.POST.get("page")
    page = Paginator(preview.texts, _TEXTS_A_PAGE).get_page(number)
    chosen = preview.choices_but_for(page)
    context = {
        "player": player,
        "preview": preview,
        "page": page,
        "changed": changed,
        "chosen": chosen,
        "kept": len(chosen.leave | chosen.replace),
        "on_sqlite": connection.vendor == "sqlite",
    }
    return render(request, "manage/forget.html", context, status=409 if changed else 200)


@owner_page
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    form = DeleteLeagueForm(posted(request))
    if form.is_valid():
        with heavy_work(league.pk), reporting_to(form):
            delete_league(league, form.cleaned_data["name"])
            messages.success(request, f"{league.name} has been deleted.")
            return sign_out(request, redirect("start"), league.slug)
    on_sqlite = connection.vendor == "sqlite"
    return form_page(request, "manage/delete.html", form, on_sqlite=on_sqlite)


@owner_page
@require_POST
def switch_games(request: HttpRequest, member: Member) -> HttpResponse:
    """The one setting that is changed on the page of webhooks."""
    on = request.POST.get("announce_games") == "on"
    update_league(member.league, {"announce_games": on}, member)
    messages.success(request, "Every game is announced." if on else "Only kings are announced.")
    return redirect("webhooks", member.league.slug)
