from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.championships import changing
from games.championships.draw import FEWEST_ENTRANTS, MOST_ENTRANTS, TABLE_SIZES
from games.championships.forms import ArrivalForm, ResultForm, StartForm
from games.championships.queries import championships_page, find_championship, find_table
from games.championships.telling import Night, shape_in_words
from spoofleague.forms import flashing, form_page, posted, reporting_to
from spoofleague.leagues.access import member_page, owner_page
from spoofleague.leagues.models import Member
from spoofleague.leagues.roster import roster_of


@member_page
def championships(request: HttpRequest, member: Member) -> HttpResponse:
    page = championships_page(member.league, request.GET.get("cursor"))
    return render(request, "championships/list.html", {"page": page})


@owner_page
def start(request: HttpRequest, member: Member) -> HttpResponse:
    league, shape = member.league, ""
    form = StartForm(league, posted(request))
    if form.is_valid():
        with reporting_to(form):
            if "preview" not in request.POST:
                return redirect("championship", league.slug, form.start(member).pk)
            shape = shape_in_words(form.field_size(), form.cleaned_data["table_size"])
    fields = range(FEWEST_ENTRANTS, MOST_ENTRANTS + 1)
    players = [player for player in roster_of(league).by_name if not player.archived]
    return form_page(
        request,
        "championships/start.html",
        form,
        regulars=[player for player in players if not player.guest],
        guests=[player for player in players if player.guest],
        ticked=request.POST.getlist("entrants"),
        shape=shape,
        shapes={size: {n: shape_in_words(n, size) for n in fields} for size in TABLE_SIZES},
    )


@member_page
def championship(request: HttpRequest, member: Member, championship_id: int) -> HttpResponse:
    night = Night(member.league, find_championship(member.league, championship_id))
    you = member.player_id
    context = {"night": night, "you": you, "places": night.places_of(you)}
    return render(request, "championships/championship.html", context)


@member_page
def result(
    request: HttpRequest, member: Member, championship_id: int, table_id: int
) -> HttpResponse:
    league = member.league
    night = Night(league, find_championship(league, championship_id))
    form = ResultForm(league, find_table(night.draw, table_id), posted(request))
    if form.is_valid():
        with reporting_to(form):
            seen = form.cleaned_data["seen"]
            changing.enter_result(league, championship_id, table_id, form.order, member, seen)
            messages.success(request, "The result is saved.")
            return redirect("championship", league.slug, championship_id)
    table = night.tables[table_id]
    return form_page(request, "championships/result.html", form, night=night, table=table)


@member_page
def entrants(request: HttpRequest, member: Member, championship_id: int) -> HttpResponse:
    league = member.league
    found = find_championship(league, championship_id)
    form = ArrivalForm(league, posted(request))
    if form.is_valid():
        with reporting_to(form):
            found, player = form.enter(championship_id, member)
            draw = found.read_draw()
            [table] = [table for table in draw.rounds[0].tables if player in table.players]
            name = roster_of(league).names[player]
            messages.success(request, f"{name} is in. {draw.spot_of(table).title}.")
            return redirect("championship", league.slug, championship_id)
    draw = found.read_draw()
    players = [player for player in roster_of(league).by_name if member.speaks_for(player)]
    still_in = set(draw.entrants)
    return form_page(
        request,
        "championships/entrants.html",
        form,
        championship=found,
        draw=draw,
        entrants=[player for player in players if player.pk in still_in],
        others=[player for player in players if player.pk not in still_in and not player.archived],
    )


@member_page
def withdraw(
    request: HttpRequest, member: Member, championship_id: int, player_id: int
) -> HttpResponse:
    league = member.league
    found = find_championship(league, championship_id)
    draw = found.read_draw()
    player = roster_of(league)[changing.entrant_to_withdraw(league, draw, player_id, member)]
    if request.method != "POST":
        context = {"championship": found, "draw": draw, "player": player}
        return render(request, "championships/withdraw.html", context)
    with flashing(request, f"{player.name} has withdrawn."):
        changing.withdraw_entrant(league, championship_id, player_id, member)
    return redirect("championship", league.slug, championship_id)


@owner_page
def delete(request: HttpRequest, member: Member, championship_id: int) -> HttpResponse:
    if request.method != "POST":
        found = find_championship(member.league, championship_id)
        return render(request, "championships/delete.html", {"championship": found})
    changing.delete_championship(member.league, championship_id, member)
    messages.success(request, "The championship is deleted.")
    return redirect("championships", member.league.slug)
