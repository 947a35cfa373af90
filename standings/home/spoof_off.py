"""What a page says of players who are level for the crown, and how it seats them."""

from urllib.parse import urlencode

from games.book.results import MAX_SEATS
from standings.crowns.queries import Throne


def seats_for(throne: Throne) -> str:
    """The log screen's query that seats them, if they can all sit down."""
    level = throne.level
    if len(level) > MAX_SEATS or any(player.archived for player in level):
        return ""
    return urlencode([("players", player.pk) for player in level])


def counted_out_of(throne: Throne) -> int | None:
    """The games to qualify, if they are why different win rates are level."""
    table, level = throne.table, {player.pk for player in throne.level}
    rates = {row.record.win_rate for row in table.rows if row.record.player in level}
    return table.qualifying_games if table.rule == "loss_rate" and len(rates) > 1 else None
