"""The wall board's danger zone, and its leaderboard cut into turns that each fit the screen."""

from math import ceil
from typing import NamedTuple

from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import Throne
from standings.home.race import rows_in_danger
from standings.leaderboard.queries import Table, table_for
from standings.rules.periods import Period
from standings.rules.ranking import Record, Row

MOST_IN_DANGER = 4
LINES = 7  # as many as can be read across a room
_MANY_WINNERS = 4


class Line(NamedTuple):
    record: Record
    row: Row | None = None  # a guest has none


class Turn(NamedTuple):
    lines: list[Line]
    won_once: bool = False  # they all have one win and no loss, so only their names are shown


def danger_rows(league: League, throne: Throne) -> list[Row]:
    """The danger zone, and anybody else who is level for the crown while there is room."""
    danger = rows_in_danger(league, throne)
    level = {player.pk for player in throne.level}
    others = [row for row in throne.table.rows if row.record.player in level and row not in danger]
    return [*danger, *reversed(others)][:MOST_IN_DANGER]


def table_to_show(league: League, throne: Throne) -> Table:
    """Until this week has a game, that of the king's week, or else a whiteboard's totals."""
    table = throne.table
    if not table.has_players and throne.king:
        table = table_for(league, Period.week(throne.king.week))
    if not table.has_players and roster_of(league).any_carried:
        table = table_for(league, Period("all"))
    return table


def turns_of(table: Table) -> list[Turn]:
    """Best first, with guests last. In a long table, the one-game winners stand together."""
    lines = [Line(row.record, row) for row in table.rows] + [Line(guest) for guest in table.guests]
    winners = [line for line in lines if line.row and line.record.played == line.record.wins == 1]
    if len(lines) <= LINES or len(winners) < _MANY_WINNERS:
        return [Turn(part) for part in _even_parts(lines, LINES)]
    ranked = [Turn(part) for part in _even_parts([x for x in lines if x not in winners], LINES)]
    together = [Turn(part, won_once=True) for part in _even_parts(winners, 3 * LINES)]
    return together + ranked if winners[0] is lines[0] else ranked + together


def _even_parts(lines: list[Line], most: int) -> list[list[Line]]:
    """Eight lines are four and four, and not seven and one."""
    parts = ceil(len(lines) / most)
    ends = [ceil(len(lines) * part / parts) for part in range(1, parts + 1)]
    return [lines[start:end] for start, end in zip([0, *ends], ends, strict=False)]
