"""The leaderboard."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString

from spoofleague.leagues.access import member_page
from spoofleague.leagues.cache import cached
from spoofleague.leagues.calendar import DAY
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.pieces import render_piece
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import crowned_weeks
from standings.leaderboard.forms import period_asked_for
from standings.leaderboard.lines import Lines
from standings.leaderboard.queries import table_for
from standings.rules.periods import KINDS, Period


class _Pieces(NamedTuple):
    """What is the same for everybody."""

    top: SafeString
    lines: Lines
    another_day: SafeString


@member_page
def leaderboard(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    period = period_asked_for(league, request.GET)
    # Only the four periods that are running are kept, since a visitor can ask for any other.
    if period == Period.around(period.kind, league.today, league.calendar):
        pieces = cached(league, f"table {period.kind}", lambda: _pieces(league, period))
    else:
        pieces = _pieces(league, period)
    if not request.GET and not pieces.lines.table.has_players:
        pieces = cached(league, "table instead", lambda: _last_worth_showing(league)) or pieces
    table = pieces.lines.table
    context = {
        "table": table,
        "top": pieces.top,
        "lines": pieces.lines.seen_by(member.player_id),
        "another_day": pieces.another_day,
        "shows_carried": table.period.kind == "all" and roster_of(league).any_carried,
    }
    return render(request, "leaderboard/leaderboard.html", context)


def _pieces(league: League, period: Period, is_instead: bool = False) -> _Pieces:
    table = table_for(league, period)
    top = render_piece(
        league,
        "leaderboard/top.html",
        table=table,
        is_instead=is_instead,
        kinds=KINDS,
        earlier=period.start and period.start.year > 1900 and period.start - DAY,
        later=period.end and period.end < league.today and period.end + DAY,
    )
    another_day = render_piece(league, "leaderboard/another_day.html", table=table)
    return _Pieces(top, Lines(league, table), another_day)


def _last_worth_showing(league: League) -> _Pieces | None:
    """For a week with no game yet. A crew that plays one night has six such days in seven."""
    reign = crowned_weeks(league).filter(verdict__isnull=False).order_by("start").last()
    if reign:
        return _pieces(league, reign.period, is_instead=True)
    if roster_of(league).any_carried:
        return _pieces(league, Period("all"), is_instead=True)
    return None
