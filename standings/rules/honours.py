"""Who takes a season's title, and who its wooden spoon. Equal records share either."""

from collections.abc import Sequence

from standings.rules.ranking import Record, Row, games_to_qualify, severity


def champions(rows: Sequence[Row]) -> list[Record]:
    """The best record that is not provisional. A table lists it first."""
    return [row.record for row in rows if row.rank == 1 and not row.provisional]


def wooden_spoons(rows: Sequence[Row], rule: str) -> list[Record]:
    """The worst record with a loss, provisional or not, as for the crown; never a champion's."""
    qualifying = games_to_qualify(row.record for row in rows)
    losers = {row: severity(row.record, rule, qualifying) for row in rows if row.record.losses}
    worst = max(losers.values(), default=None)
    return [row.record for row in losers if losers[row] == worst and row.rank > 1]
