"""Reading the running week's race: who is in danger, and what one player needs."""

from dataclasses import replace
from functools import partial

from games.models import Game
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import Throne, games_around, latest_losses
from standings.leaderboard.queries import Table
from standings.rules.race import Race, WeekSoFar, danger_zone, table_of
from standings.rules.ranking import Row


def race_of(league: League, throne: Throne, player: int) -> Race:
    is_heir = throne.heir is not None and throne.heir.player.pk == player
    is_guest = player in roster_of(league).guests
    game = _game_that_sets_the_table(league, throne.table, player)
    table = table_of(player, game.lineup) if game else []
    if throne.heir_is_named or is_guest:
        return Race(is_heir, table, guest=is_guest)
    if game is None:
        return Race(heir=False, losses_from_crown=1)
    contest = WeekSoFar(
        [row.record for row in throne.table.rows],
        throne.table.guests,
        throne.table.rule,
        partial(latest_losses, league, league.running_week),
    )
    race = contest.race_of_heir(player, table) if is_heir else contest.race_of_other(player, table)
    return replace(race, after_prize_game=game.prize)


def _game_that_sets_the_table(league: League, this_week: Table, player: int) -> Game | None:
    """The player's latest game this week, or the week's latest if they have not played."""
    if not this_week.has_players:
        return None
    records = [*(row.record for row in this_week.rows), *this_week.guests]
    has_played = any(record.player == player for record in records)
    calendar, week = league.calendar, league.running_week
    games = games_around(league, week).only("played_at", "lineup", "kind")
    if has_played:
        games = games.filter(seats__player=player)
    newest_first = games.order_by("-played_at", "-pk").iterator(10)
    return next((game for game in newest_first if calendar.week_at(game.played_at) == week), None)


def rows_in_danger(league: League, throne: Throne) -> list[Row]:
    """The heir first. Nobody is in danger in a week whose king an owner has named."""
    if throne.heir_is_named:
        return []
    rows = {row.record.player: row for row in throne.table.rows}
    records = [row.record for row in throne.table.rows]
    losses = partial(latest_losses, league, league.running_week)
    return [rows[player] for player in danger_zone(records, throne.table.rule, losses)]
