"""A leaderboard's rendered lines. Only the viewer's own differs from everybody else's."""

from django.utils.safestring import SafeString

from spoofleague.leagues.models import League
from spoofleague.leagues.pieces import render_piece
from standings.leaderboard.queries import Table


class Lines:
    def __init__(self, league: League, table: Table) -> None:
        self.league, self.table = league, table
        self._rows = {row.record.player: row for row in table.rows}
        self._guests = {record.player: record for record in table.guests}
        self._lines = {player: self._render(player) for player in [*self._rows, *self._guests]}

    def seen_by(self, you: int | None) -> dict[str, SafeString]:
        """The `lines` that leaderboard/table.html takes."""
        lines = self._lines
        if you in lines:
            lines = lines | {you: self._render(you, is_you=True)}
        return {
            "regulars": SafeString("".join(lines[player] for player in self._rows)),
            "guests": SafeString("".join(lines[player] for player in self._guests)),
        }

    def _render(self, player: int, is_you: bool = False) -> SafeString:
        row = self._rows.get(player)
        record = row.record if row else self._guests[player]
        line = {"table": self.table, "row": row, "record": record, "is_you": is_you}
        return render_piece(self.league, "leaderboard/row.html", **line)
