"""Reading the activity log, a page at a time."""

from games.activity.summaries import abridged
from games.models import Activity, Game
from spoofleague.leagues.models import League
from spoofleague.web.paging import Page, page_by_id, page_of

_FEW = 5  # entries to read at a time


def activity_page(league: League, cursor: str | None, size: int = 25) -> Page[Activity]:
    return _in_full(page_of([league.activity.only("league", "at")], "at", cursor, size))


def history_page(game: Game, cursor: str | None, size: int = 10) -> Page[Activity]:
    return _in_full(page_by_id(game.history.only("game"), cursor, size))


def _in_full(page: Page[Activity]) -> Page[Activity]:
    """An entry may hold thousands of rounds twice, so each is abridged as it is read."""
    entries = Activity.objects.filter(pk__in=[entry.pk for entry in page.rows])
    entries = entries.select_related("by__player", "game").defer("game__rounds")
    read = {entry.pk: abridged(entry) for entry in entries.iterator(_FEW)}
    return Page([read[entry.pk] for entry in page.rows if entry.pk in read], page.next_cursor)
