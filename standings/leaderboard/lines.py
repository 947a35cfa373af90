"""A leaderboard's rendered lines. Only the viewer's own differs from everybody else's."""

from django.utils.safestring import SafeString

from spoofleague.leagues.models import League
from spoofleague.leagues.pieces import render_piece
from standings.leaderboard.absences import absences_in
from standings.leaderboard.last_results import last_results, latest_day
from standings.leaderboard.movement import movement_in
from standings.leaderboard.queries import Table
from standings.rules.honours import wooden_spoons


class Lines:
    def __init__(self, league: League, table: Table) -> None:
        self.league, self.table = league, table
        self._rows = {row.record.player: row for row in table.rows}
        self._guests = {record.player: record for record in table.guests}
        self._results = last_results(league, table.period)
        self._movement = movement_in(league, table, latest_day(self._results))
        self._absences = absences_in(league, table)
        playing = {p: row.rank for p, row in self._rows.items() if p not in self._absences}
        self._top_rank = min(playing.values(), default=None)
        self._worst = {record.player for record in wooden_spoons(table.rows, table.rule)}
        # In a finished week's table, today's crown would read as that week's.
        period = table.period
        self._shows_crown = period.kind != "week" or period.start == league.running_week
        self._lines = {player: self._render(player) for player in [*self._rows, *self._guests]}
        self._key = render_piece(
            league,
            "leaderboard/key.html",
            table=table,
            moved_on=self._movement.day,
            any_absent=bool(self._absences),
        )

    def seen_by(self, you: int | None) -> dict[str, SafeString]:
        """The `lines` that leaderboard/table.html takes."""
        lines = self._lines
        if you in lines:
            lines = lines | {you: self._render(you, is_you=True)}
        return {
            "regulars": SafeString("".join(lines[player] for player in self._rows)),
            "guests": SafeString("".join(lines[player] for player in self._guests)),
            "key": self._key,
        }

    def _render(self, player: int, is_you: bool = False) -> SafeString:
        row = self._rows.get(player)
        return render_piece(
            self.league,
            "leaderboard/row.html",
            table=self.table,
            row=row,
            record=row.record if row else self._guests[player],
            results=self._results.get(player),
            move=self._movement.moves.get(player),
            absence=self._absences.get(player),
            look=self._look(player),
            is_worst=player in self._worst,
            is_you=is_you,
            shows_crown=self._shows_crown,
        )

    def _look(self, player: int) -> str:
        """The line's class. The leader is the best of those who still play."""
        row = self._rows.get(player)
        if player in self._absences:
            return "absent"
        if player in self._worst:
            return "bottom"
        if row is None or row.provisional:
            return "unqualified"
        return "leader" if row.rank == self._top_rank else "qualified"
