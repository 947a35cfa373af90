"""The table of names that the log and correction screens share."""

from typing import Any

from django.http import HttpRequest, QueryDict
from django.utils.safestring import SafeString

from games.book import queries
from games.book.forms import GameForm
from games.book.results import MAX_SEATS
from games.players.guests import day_number, guest_days
from spoofleague.leagues.cache import cached
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.pieces import render_piece
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.text import name_key, split_names

_AT_A_GLANCE = 12  # with more players than this, tonight's come first
EXTRAS = ("stake", "amount", "note", "played_at")
_LISTS = ("players", "shown_players", "newcomers", "guests", "out_order")


def with_typed_names(request: HttpRequest, league: League) -> QueryDict:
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


def unchecked_form(form_class: type[GameForm], data: QueryDict) -> GameForm:
    """The form as it was, unchecked: without JavaScript, Add reloads the page."""
    lists = {field: data.getlist(field) for field in _LISTS}
    return form_class(initial=data.dict() | lists)


def seating_context(member: Member, form: GameForm, chosen: bool = True) -> dict[str, Any]:
    """Unless somebody has `chosen` the form's table, it loses its guests of earlier nights."""
    league, roster = member.league, roster_of(member.league)
    seated = {str(player) for player in form["players"].value() or ()}
    newcomers = form["newcomers"].value() or ()
    typed = {name_key(name) for name in newcomers}
    players = [
        player
        for player in [*roster.by_name, *roster.dropped.values()]
        if str(player.pk) in seated or not (player.archived or player.name_key in typed)
    ]
    players.sort(key=lambda player: player.guest)  # so that their coming and going moves nobody
    days = guest_days(league, [p.pk for p in players if chosen and str(p.pk) in seated])
    away = {guest for guest, day in days.items() if not day}
    seated -= {str(guest) for guest in away}
    crowd = sum(player.pk not in away for player in players) > _AT_A_GLANCE
    tonight = queries.tonights_players(league) | {member.player_id} if crowd else set()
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
        | {"guest": name in (form["guests"].value() or ()), "guest_day": day_number(league)}
        for n, name in enumerate(newcomers, start=1)
    ]
    present = [chip for chip in chips if not chip.get("absent")]
    absent = [chip for chip in chips if chip.get("absent")]
    out_order = [str(player) for player in form["out_order"].value() or () if player]
    return {
        "form": form,
        "chips": chips,
        "new_chips": [chip for chip in chips if chip.get("new")],
        "present": render_chips(league, "book/chip.html", present),
        "absent": render_chips(league, "book/chip.html", absent),
        "crowd": crowd,
        "decided": str(form["decided"].value()),
        "out_order": out_order,
        "extras_open": any(form[field].errors for field in EXTRAS),
    }


def render_chips(league: League, template: str, chips: list[dict[str, Any]]) -> SafeString:
    """A regular who is not at the table has the same chip on everybody's screen."""
    usual = cached(league, template, lambda: _usual_chips(league, template))
    return SafeString(
        "".join(
            render_piece(league, template, chip=chip)
            if chip["seated"] or chip["id"] not in usual
            else usual[chip["id"]]
            for chip in chips
        )
    )


def _usual_chips(league: League, template: str) -> dict[str, SafeString]:
    regulars = [p for p in roster_of(league).players if not p.guest and not p.archived]
    plain = {"seated": False, "new": False, "guest": False, "away": False}
    return {
        str(p.pk): render_piece(league, template, chip={"id": str(p.pk), "player": p} | plain)
        for p in regulars
    }
