"""Reading the running week's race: who is in danger, and what one player needs."""

from functools import partial

from games.models import Game
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.queries import Throne, games_around, latest_losses
from standings.rules.race import USUAL_TABLE_SIZE, Contest, Race, danger_zone
from standings.rules.ranking import Row


def race_of(league: League, throne: Throne, player: int, latest: Game | None = None) -> Race:
    """A caller that has the league's `latest` game can save a query."""
    is_heir = throne.heir is not None and throne.heir.player.pk == player
    is_guest = player in roster_of(league).guests
    if throne.heir_is_named or is_guest:
        return Race(is_heir, guest=is_guest)
    contest = Contest(
        [row.record for row in throne.table.rows],
        throne.table.rule,
        _latest_table_size(league, latest),
        partial(latest_losses, league, league.running_week),
    )
    return contest.race_of_heir(player) if is_heir else contest.race_of_other(player)


def _latest_table_size(league: League, latest: Game | None) -> int:
    calendar, week = league.calendar, league.running_week
    if latest and calendar.week_at(latest.played_at) == week:
        return len(latest.lineup)
    newest_first = games_around(league, week).order_by("-played_at", "-pk")
    for played_at, lineup in newest_first.values_list("played_at", "lineup").iterator(10):
        if calendar.week_at(played_at) == week:
            return len(lineup)
    return USUAL_TABLE_SIZE


def rows_in_danger(league: League, throne: Throne) -> list[Row]:
    """The heir first. Nobody is in danger in a week whose king an owner has named."""
    if throne.heir_is_named:
        return []
    rows = {row.record.player: row for row in throne.table.rows}
    records = [row.record for row in throne.table.rows]
    losses = partial(latest_losses, league, league.running_week)
    return [rows[player] for player in danger_zone(records, throne.table.rule, losses)]
