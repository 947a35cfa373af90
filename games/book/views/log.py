"""The screens on which a game is entered: logging one, and correcting one."""

from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from games.book import queries
from games.book.corrections import PaidDebtChanges, StaleRevision, correct_game
from games.book.drafts import GameDraft
from games.book.forms import CorrectionForm, GameForm, LogForm
from games.book.results import MAX_SEATS
from games.book.services import record_game
from games.models import Game
from games.players.guests import day_number, guest_days, ticks_not_held
from spoofleague.leagues.access import member_page
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.text import name_key, split_names
from spoofleague.web.forms import reporting_to
from spoofleague.web.refusals import Conflict

_AT_A_GLANCE = 12  # with more players than this, tonight's come first
_EXTRAS = ("stake", "amount", "note", "played_at")
_LISTS = ("players", "shown_players", "newcomers", "guests", "out_order")


def _posted(request: HttpRequest, league: League) -> QueryDict:
    """The form's data, with the names typed in the newcomer box seated at the table."""
    data, roster = request.POST.copy(), roster_of(league)
    for name in split_names(data.get("newcomer", ""), roster.whole_names)[: MAX_SEATS + 1]:
        keys = [name_key(newcomer) for newcomer in data.getlist("newcomers")]
        known = roster.named(name)
        if known and (not known.archived or str(known.pk) in data.getlist("players")):
            seat = known.pk
        elif name_key(name) in keys:
            seat = -1 - keys.index(name_key(name))
        else:
            data.appendlist("newcomers", name)
            seat = -1 - len(keys)
        if str(seat) not in data.getlist("players"):
            data.appendlist("players", str(seat))
    return data


def _still_typing(form_class: type[GameForm], data: QueryDict) -> GameForm:
    """The form as it was, unchecked: without JavaScript, Add reloads the page."""
    lists = {field: data.getlist(field) for field in _LISTS}
    return form_class(initial=data.dict() | lists)


def _screen(member: Member, form: GameForm, chosen: bool = True) -> dict[str, Any]:
    """Unless somebody has `chosen` the form's table, it loses its guests of earlier nights."""
    roster = roster_of(member.league)
    seated = {str(player) for player in form["players"].value() or ()}
    newcomers = form["newcomers"].value() or ()
    typed = {name_key(name) for name in newcomers}
    players = [
        player
        for player in [*roster.by_name, *roster.dropped.values()]
        if str(player.pk) in seated or not (player.archived or player.name_key in typed)
    ]
    players.sort(key=lambda player: player.guest)  # so that their coming and going moves nobody
    days = guest_days(member.league, [p.pk for p in players if chosen and str(p.pk) in seated])
    away = {guest for guest, day in days.items() if not day}
    seated -= {str(guest) for guest in away}
    crowd = sum(player.pk not in away for player in players) > _AT_A_GLANCE
    tonight = queries.tonights_players(member.league) | {member.player_id} if crowd else set()
    tonight |= days.keys()
    chips: list[dict[str, Any]] = [
        {
            "id": str(player.pk),
            "player": player,
            "seated": str(player.pk) in seated,
            "absent": crowd and player.pk not in tonight and str(player.pk) not in seated,
            "guest": player.guest,
            "guest_day": days.get(player.pk),
            "away": player.pk in away,
        }
        for player in players
    ]
    chips += [
        {"id": f"-{n}", "player": name, "seated": f"-{n}" in seated, "new": True}
        | {"guest": name in (form["guests"].value() or ()), "guest_day": day_number(member.league)}
        for n, name in enumerate(newcomers, start=1)
    ]
    out_order = [str(player) for player in form["out_order"].value() or () if player]
    return {
        "form": form,
        "chips": chips,
        "crowd": crowd,
        "decided": str(form["decided"].value()),
        "out_order": out_order,
        "extras_open": any(form[field].errors for field in _EXTRAS),
    }


def _as_id(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None


def _opening_values(request: HttpRequest, member: Member) -> dict[str, Any]:
    league, roster = member.league, roster_of(member.league)
    if "clear" in request.GET:
        return {}
    if "again" in request.GET:
        if (again := _as_id(request.GET["again"])) is None:
            return {}
        same = CorrectionForm.initial_for(league, queries.find_game(league, again))
        carried = ["kind", "stake", *(["amount"] if league.keeps_tab else [])]
        players = [player for player in same["players"] if not roster[player].dropped]
        return {"players": players} | {field: same[field] for field in carried}
    last = queries.own_last_game(member, _as_id(request.COOKIES.get("last_game", "")))
    if last is None:
        return {}
    players = [player for player in last.lineup if not roster[player].archived]
    return {"players": players, "kind": last.kind, "table_of": last.uuid}


def _tell_of_regulars(request: HttpRequest, league: League, form: GameForm, game: Game) -> None:
    for sentence in ticks_not_held(league, form.cleaned_data["guests"], game):
        messages.warning(request, sentence)


@member_page
def log(request: HttpRequest, member: Member) -> HttpResponse:
    league, repeated = member.league, None
    form: GameForm
    if request.method != "POST":
        form = LogForm(initial={"id": uuid4(), **_opening_values(request, member)})
    elif "add" in request.POST:
        form = _still_typing(LogForm, _posted(request, league))
    elif (form := LogForm(_posted(request, league))).is_valid():
        draft = GameDraft(id=form.cleaned_data["id"], **form.draft_fields())
        with reporting_to(form):
            try:
                game, created = record_game(league, draft, member)
            except Conflict:
                game, created = queries.find_game(league, form.cleaned_data["id"]), False
            if created:
                _tell_of_regulars(request, league, form, game)
                return redirect("logged", league.slug, game.uuid)
            repeated = game
    if repeated:
        again = _posted(request, league)
        again["id"] = str(uuid4())
        context = {"game": repeated, "again": LogForm(again)}
        return render(request, "book/already_logged.html", context)
    latest = next(iter(queries.latest_games(league, 1)), None)
    chosen = request.method == "POST" or bool(request.GET)
    screen: dict[str, Any] = {**_screen(member, form, chosen), "latest": latest, "chosen": chosen}
    # Without JavaScript, nothing else would show what is carried over.
    screen["extras_open"] |= any(form[field].value() for field in _EXTRAS)
    return render(request, "book/log.html", screen, status=400 if form.errors else 200)


@member_page
def edit(request: HttpRequest, member: Member, game_id: UUID) -> HttpResponse:
    league, theirs = member.league, None
    game = queries.find_game(league, game_id)
    initial = CorrectionForm.initial_for(league, game)
    form: GameForm
    if request.method != "POST":
        form = CorrectionForm(initial=initial)
    elif "add" in request.POST:
        form = _still_typing(CorrectionForm, _posted(request, league))
    elif (form := (sent := CorrectionForm(_posted(request, league), initial=initial))).is_valid():
        seen, still_paid = sent.cleaned_data["revision"], sent.cleaned_data["still_paid"]
        with reporting_to(form):
            try:
                game = correct_game(league, game_id, seen, sent.changes(), member, still_paid)
            except PaidDebtChanges as change:
                return render(request, "book/still_paid.html", {"form": sent, "change": change})
            except StaleRevision as stale:
                game = stale.game
                theirs = queries.history_page(game, None).rows[: max(1, game.revision - seen)]
                form = sent.carried_over(league, game)
            else:
                messages.success(
                    request, "Nothing to change." if game.revision == seen else "Corrected."
                )
                _tell_of_regulars(request, league, sent, game)
                return redirect("game", league.slug, game_id)
    context = {**_screen(member, form), "game": game, "theirs": theirs, "stale": theirs is not None}
    status = 409 if theirs is not None else 400 if form.errors else 200
    return render(request, "book/edit.html", context, status=status)
