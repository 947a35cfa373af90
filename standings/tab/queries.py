"""Reading the tab. No read costs more as the games grow."""

from typing import Any

from games.book.days import before_day
from games.book.debts import on_the_tab
from games.book.queries import live_games
from games.models import Game, State
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from spoofleague.web.paging import Page, page_of
from standings.rules.tallies import Facet
from standings.tallies.services import tallies_of


def owed_page(league: League, cursor: str | None, size: int = 25) -> Page[Game]:
    owed = on_the_tab(league).filter(state=State.LIVE).defer("rounds")
    return page_of([owed], "played_at", cursor, size)


def has_older_stakes(league: League) -> bool:
    """Whether the tab would hold more if it started earlier."""
    if league.tab_starts_on is None:
        return False
    older = before_day(league.calendar, league.tab_starts_on)
    return live_games(league).filter(older, owed=True).exists()


def balances_of(league: League) -> list[dict[str, Any]]:
    """What each player who is not square is owed, the deepest in debt first. It sums to zero."""
    roster = roster_of(league)
    tallies = tallies_of(league).filter(facet=Facet.TAB).exclude(balance=0)
    return [
        {"player": roster[player], "cents": cents}
        for cents, player in sorted(tallies.values_list("balance", "player"))
    ]
