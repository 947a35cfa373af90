"""Reading the tab. Neither read costs more as the games grow."""

from typing import Any

from games.book.queries import live_games
from games.models import Game
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from spoofleague.web.paging import Page, page_of
from standings.rules.tallies import Facet
from standings.tallies.services import tallies_of


def owed_page(league: League, cursor: str | None, size: int = 25) -> Page[Game]:
    return page_of(
        [live_games(league).filter(owed=True).defer("rounds")], "played_at", cursor, size
    )


def balances_of(league: League) -> list[dict[str, Any]]:
    """What each player who is not square is owed, the deepest in debt first. It sums to zero."""
    roster = roster_of(league)
    tallies = tallies_of(league).filter(facet=Facet.TAB).exclude(balance=0)
    return [
        {"player": roster[player], "cents": cents}
        for cents, player in sorted(tallies.values_list("balance", "player"))
    ]
