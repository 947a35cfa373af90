from typing import Any

from django import template

from spoofleague.leagues.models import League
from standings.crowns.queries import throne_of
from standings.leaderboard.pieces import usual_pieces

register = template.Library()


@register.inclusion_tag("leaderboard/beside.html")
def scores_beside(league: League) -> dict[str, Any]:
    """The king and the leaderboard, for a shared device's log screen."""
    lines = usual_pieces(league).lines
    return {
        "league": league,
        "king": throne_of(league).king,
        "table": lines.table,
        "lines": lines.seen_by(None),
    }
