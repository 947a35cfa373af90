"""Reading the table of a period."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from spoofleague.leagues.models import League
from spoofleague.leagues.roster import Roster, roster_of
from standings.rules.periods import Period
from standings.rules.ranking import Record, Row, games_to_qualify, rank
from standings.tallies.services import records_for


@dataclass(frozen=True)
class Table:
    period: Period
    rule: str
    rows: list[Row]  # the regulars
    guests: list[Record] = field(default_factory=list)  # by name

    @property
    def has_players(self) -> bool:
        return bool(self.rows or self.guests)

    @cached_property
    def players(self) -> set[int]:
        return {row.record.player for row in self.rows} | {guest.player for guest in self.guests}

    @cached_property
    def qualifying_games(self) -> int:
        return games_to_qualify(row.record for row in self.rows)


def table_for(league: League, period: Period) -> Table:
    """A finished week keeps the rule under which it was decided; all else uses the present one."""
    rule = league.crown_rule
    if period.kind == "week" and period.start and period.start < league.running_week:
        rule = (
            league.weeks.filter(start=period.start).values_list("rule", flat=True).first() or rule
        )
    return table_by(league, period, rule)


def table_by(league: League, period: Period, rule: str) -> Table:
    """A week goes by who was a guest then, and any longer period by who is one now."""
    roster, records = roster_of(league), records_for(league, period)
    if period.kind == "all":
        records = _with_carried_totals(records, roster)
    is_week = period.kind == "week"
    guest_ids = roster.guests_in(period.start) if is_week and period.start else roster.guests
    regulars = [record for record in records if record.player not in guest_ids]
    guests = [record for record in records if record.player in guest_ids]
    guests.sort(key=lambda record: roster.names[record.player].casefold())
    return Table(period, rule, rank(regulars, rule, roster.names), guests)


def _with_carried_totals(records: list[Record], roster: Roster) -> list[Record]:
    by_player = {record.player: record for record in records}
    for player in roster.players:
        if player.carried:
            from_games = by_player.get(player.pk) or Record(player.pk, 0, 0, Fraction(0))
            by_player[player.pk] = from_games.carrying(*player.carried)
    return list(by_player.values())
