"""The moment after a game: what it changed, for the league and for whoever is looking."""

from collections import defaultdict
from uuid import UUID

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.book.duplicates.queries import copies_of
from games.book.queries import find_game, latest_game
from games.models import Game
from spoofleague.leagues.access import member_page
from spoofleague.leagues.cache import cached
from spoofleague.leagues.models import League, Member
from standings.crowns.queries import heir_without, throne_of
from standings.home.race import race_of
from standings.home.spoof_off import seats_for
from standings.models import Decision
from standings.rules.remarks import RecentForm, Remark, best_remark
from standings.rules.tallies import Facet
from standings.tallies.services import tallies_of

_DAYS_OF_FORM = 60  # a player, on average: a streak that began before them goes unremarked


@member_page
def logged(request: HttpRequest, member: Member, game_id: UUID) -> HttpResponse:
    league, you = member.league, member.player_id
    game, throne = find_game(league, game_id), throne_of(league)
    heir, before = throne.heir, heir_without(league, throne, game)
    heir_changed = heir is not None and (before is None or before.player != heir.player)
    context = {
        "game": game,
        "day": league.calendar.day_of(game.played_at),
        "copies": copies_of(game),
        "throne": throne,
        "heir_changed": heir_changed,
        "escaped": heir_changed and before is not None and before.player.pk == you,
        "race": race_of(league, throne, you) if you else None,
        "spoof_off": seats_for(throne),
        "remark": _remark_on(league, game),
        "moved": Decision.objects.filter(game=game).order_by("pk").last(),
    }
    return render(request, "home/logged.html", context)


def _remark_on(league: League, game: Game) -> Remark | None:
    """The tallies hold everybody's form as it is now, so they speak only of the latest game."""
    if latest_game(league) != game:
        return None
    return cached(league, "remark", lambda: _best_remark(league, game))


def _best_remark(league: League, game: Game) -> Remark | None:
    theirs = tallies_of(league).filter(player__in=game.lineup, played__gt=0)
    days = theirs.filter(facet=Facet.DAY).order_by("-key").values_list("player", "form")
    marks: dict[int, str] = defaultdict(str)
    for player, form in days[: _DAYS_OF_FORM * len(game.lineup)]:
        marks[player] = (form or "") + marks[player]
    totals = theirs.filter(facet=Facet.MONTH).values_list("player").annotate(Sum("played"))
    return best_remark(RecentForm(player, played, marks[player]) for player, played in totals)
