"""Reading one player's coins."""

from spoofleague.leagues.models import League, Player
from spoofleague.web.paging import Page, page_of
from standings.crowns.queries import Crown, crowned_weeks, crowns_of


def coins_page(league: League, player: Player, cursor: str | None, size: int) -> Page[Crown]:
    """Newest first."""
    theirs = crowned_weeks(league).filter(king=player)
    page = page_of([theirs.only("league", "start")], "start", cursor, size)
    weeks = theirs.filter(pk__in=[week.pk for week in page.rows]).order_by("-start")
    return Page(crowns_of(league, weeks), page.next_cursor)
