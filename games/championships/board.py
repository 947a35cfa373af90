"""A championship on the wall board."""

from math import ceil

from django.template.loader import render_to_string

from games.championships.headlines import Night
from spoofleague.leagues.models import League

# A size of type for board.css, and the most lines of it that fit the screen's height.
_SIZES = {"huge": 10, "large": 16, "medium": 20, "small": 30}


def render_board(league: League, night: Night) -> str:
    tables = night.rounds[-1]
    row_count = 1 if len(tables) <= 4 else 2 if len(tables) <= 16 else 3
    across = ceil(len(tables) / row_count)
    rows = [tables[first : first + across] for first in range(0, len(tables), across)]
    lines = sum(max(len(table.seats) for table in row) + 2 for row in rows)
    lines = max(lines, 3 * across)  # or the names would not fit its width
    size = next((size for size, most in _SIZES.items() if lines <= most), "tiny")
    context = {"league": league, "night": night, "rows": rows, "size": size}
    return render_to_string("championships/board.html", context)
