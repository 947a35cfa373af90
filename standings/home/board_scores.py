"""The wall board's one shared piece: the king, the panels that take turns, and the news."""

from django.template.loader import render_to_string

from games.book.queries import latest_games
from spoofleague.leagues.cache import cached
from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import crowns_page, throne_of
from standings.home.board_games import NEWS_LASTS, Tonight, just_logged, night_in_progress
from standings.home.board_tables import danger_rows, table_to_show, turns_of

GAMES = 6
PAST_KINGS = 6
_LETTERS_IN_A_LINE = 45


def scores_of(league: League) -> str:
    night = night_in_progress(league)  # it ends by the clock, with no new version
    return cached(league, "board at night" if night else "board", lambda: _render(league, night))


def _render(league: League, night: Tonight | None) -> str:
    throne = throne_of(league)
    table, danger = table_to_show(league, throne), danger_rows(league, throne)
    games = latest_games(league, GAMES)
    context = {
        "league": league,
        "roster": roster_of(league),
        "throne": throne,
        "last_week": league.running_week - WEEK,
        "level_names_fit": sum(len(player.name) for player in throne.level) <= _LETTERS_IN_A_LINE,
        "danger": danger,
        "table": table,
        "is_running": table is throne.table,
        "turns": turns_of(table),
        "night": night,
        "games": games[: night.games] if night else games,
        "past_kings": crowns_page(league, None, 1 + PAST_KINGS).rows[1:],
        "just_logged": just_logged(league),
        "news_lasts": int(NEWS_LASTS.total_seconds()),
    }
    return render_to_string("board/scores.html", context)
