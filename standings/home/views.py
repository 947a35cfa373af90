"""The league's home: any championship, the king, a line for you, and who is in danger."""

from typing import Any

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from games.book.duplicates.flags import flagged_games
from games.book.queries import latest_games
from games.championships.featured import featured_championships, still_featured
from games.championships.headlines import Night
from spoofleague.db import damage, disk
from spoofleague.leagues.access import member_page
from spoofleague.leagues.cache import cached
from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import throne_of
from standings.home.race import race_of, rows_in_danger
from standings.rules.race import Race

_LETTERS_IN_TWO_LINES = 80


@member_page
def home(request: HttpRequest, member: Member) -> HttpResponse:
    league, you, is_owner = member.league, member.player_id, member.is_owner
    try:
        parts = cached(league, f"home:{you}:{is_owner}", lambda: _parts(league, you, is_owner))
    except damage.Unusable as error:
        # In place of a 503, a phone would show the home that it kept, and nobody would hear.
        if not connection.in_atomic_block:
            connection.rollback()  # SQLite will not commit even a snapshot that met damage
        return render(request, "home/home.html", {"damage": error.damage})
    now = {
        "stage": still_featured(parts["acts"]),
        "damage": is_owner and damage.known(),
        "disk_is_full": cache.get_or_set("disk_is_full", disk.is_full, timeout=10),
    }
    return render(request, "home/home.html", parts | now)


def _parts(league: League, you: int | None, is_owner: bool) -> dict[str, Any]:
    """All of the page that changes only with the book, as one player sees it."""
    throne = throne_of(league)
    danger = rows_in_danger(league, throne)
    yours = [row for row in throne.table.rows if row.record.player == you and row not in danger]
    games = latest_games(league, 3)
    race = race_of(league, throne, you) if you and games else None
    context = {
        "league": league,
        "roster": roster_of(league),
        "you": you,
        "is_owner": is_owner,
        "throne": throne,
        "last_week": league.running_week - WEEK,
        "race": race,
        "table_is_folded": bool(danger and race and not race.guest and _is_long(league, race)),
        "danger": danger,
        "rows": danger + yours,
        "games": games,
        "latest_day": league.calendar.day_of(games[0].played_at) if games else None,
        "flagged": flagged_games(league).count(),
    }

    def lead(night: Night) -> str:
        told = {"night": night, "places": night.places_of(you)}
        return render_to_string("championships/home.html", context | told)

    return {
        "acts": featured_championships(league, lead),
        "throne": render_to_string("home/throne.html", context),
        "this_week": render_to_string("home/this_week.html", context),
    }


def _is_long(league: League, race: Race) -> bool:
    """Whether the names at the table would push the danger zone off a phone's first screen."""
    names = roster_of(league).names
    return len(", ".join(names[player] for player in race.table)) > _LETTERS_IN_TWO_LINES
