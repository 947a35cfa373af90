"""Reading tables and crowns."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from fractions import Fraction
from functools import cached_property, partial

from django.db.models import Q, QuerySet

from games.models import Game
from games.queries import live_games, results_of
from spoofleague.leagues.calendar import DAY, WEEK
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import Roster, roster_of
from spoofleague.paging import Page, page_of
from standings.models import Decision, Week
from standings.rules.king import choose_king, explain
from standings.rules.periods import Period
from standings.rules.ranking import Record, Row, games_to_qualify, rank
from standings.tallies import records_for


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
    def qualifying_games(self) -> int:
        return games_to_qualify(row.record for row in self.rows)


@dataclass(frozen=True)
class Crown:
    week: date
    player: Player
    reason: str

    @property
    def title(self) -> str:
        return Period.week(self.week).title


@dataclass(frozen=True)
class Throne:
    """The league as it stands: who is king, who would be, and this week's table."""

    king: Crown | None
    heir: Crown | None
    table: Table
    heir_is_named: bool = False


@dataclass(frozen=True)
class WeekStory:
    period: Period
    finished: bool
    crown: Crown | None  # in the running week, the heir's
    named: bool
    copied: bool  # from a whiteboard
    decisions: list[Decision]  # newest first


def table_for(league: League, period: Period) -> Table:
    """A finished week keeps the rule under which it was decided; all else uses the present one."""
    rule = league.crown_rule
    if period.kind == "week" and period.start and period.start < league.running_week:
        rule = (
            league.weeks.filter(start=period.start).values_list("rule", flat=True).first() or rule
        )
    return _table_by(league, period, rule)


def _table_by(league: League, period: Period, rule: str) -> Table:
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


def crowned_weeks(league: League) -> QuerySet[Week]:
    return league.weeks.filter(king__isnull=False)


def crown_of(league: League, week: Week) -> Crown:
    """For a week with a king, or with a named heir."""
    roster = roster_of(league)
    return Crown(week.start, roster[week.king_id or week.named_id or 0], week.reason(roster.names))


def crowns_page(league: League, cursor: str | None, size: int = 25) -> Page[Week]:
    return page_of([crowned_weeks(league)], "start", cursor, size)


def story_of_week(league: League, day: date) -> WeekStory:
    start = league.calendar.week_of(day)
    week = league.weeks.filter(start=start).first()
    if start == league.running_week:
        crown = throne_of(league).heir
    else:
        crown = crown_of(league, week) if week and week.king_id else None
    decisions = (
        week.decisions.select_related("by__player", "as_player", "game").order_by("-pk")
        if week
        else []
    )
    named, copied = bool(week and week.named_id), bool(week and week.king_is_copied)
    finished = start < league.running_week
    return WeekStory(Period.week(start), finished, crown, named, copied, list(decisions))


def games_around(league: League, week: date) -> QuerySet[Game]:
    """A week's games, and perhaps a few of the next week's: see `Calendar.around`."""
    span = league.calendar.around(week, week + WEEK - DAY)
    return live_games(league).filter(played_at__range=span)


def latest_losses(
    league: League, week: date, players: Sequence[int], without: Game | None = None
) -> dict[int, datetime]:
    """When each of these players last lost in a week."""
    calendar, games = league.calendar, games_around(league, week)
    if without:
        games = games.exclude(pk=without.pk)
    latest: dict[int, datetime] = {}
    for result in results_of(games.order_by("-played_at")):
        if calendar.week_at(result.played_at) == week:
            losers = [p for p in players if p in result.players and result.lost(p)]
            latest = dict.fromkeys(losers, result.played_at) | latest
            if len(latest) == len(players):
                break
    return latest


def _heir_by_games(
    league: League, records: list[Record], rule: str, without: Game | None = None
) -> Crown | None:
    week, roster = league.running_week, roster_of(league)
    losses = partial(latest_losses, league, week, without=without)
    verdict = choose_king(records, rule, losses)
    return Crown(week, roster[verdict.king], explain(verdict, roster.names)) if verdict else None


def throne_of(league: League) -> Throne:
    start = league.running_week
    weeks = Week.objects.filter(
        Q(king__isnull=False) | Q(start=start), league=league, start__lte=start
    )
    latest = list(weeks.order_by("-start")[:2])
    running = latest.pop(0) if latest and latest[0].start == start else None
    table = _table_by(league, Period.week(start), league.crown_rule)
    king = crown_of(league, latest[0]) if latest else None
    if running and running.named_id:
        return Throne(king, crown_of(league, running), table, heir_is_named=True)
    records = [row.record for row in table.rows]
    return Throne(king, _heir_by_games(league, records, table.rule), table)


def heir_without(league: League, throne: Throne, game: Game) -> Crown | None:
    """Who the heir would be had this game not been played."""
    this_week = league.calendar.week_at(game.played_at) == league.running_week
    if throne.heir_is_named or game.voided or not this_week:
        return throne.heir
    result, records = game.result, []
    for row in throne.table.rows:
        record = row.record
        if record.player in result.players:
            record = replace(
                record,
                played=record.played - 1,
                losses=record.losses - result.lost(record.player),
                par=record.par - Fraction(result.losers, len(result.players)),
            )
        if record.played:
            records.append(record)
    return _heir_by_games(league, records, throne.table.rule, without=game)
