"""Reading the running week's race: who is in danger, and what one player needs."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from games.models import Kind
from spoofleague.leagues.cache import cached
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import Throne, games_around, latest_losses
from standings.rules.race import Race, WeekSoFar, danger_zone, table_of
from standings.rules.ranking import Row

_RECENT_GAMES = 100  # read once for everybody. A player who is in none needs a query of their own.


class _Sitting(NamedTuple):
    lineup: list[int]
    prize: bool


def race_of(league: League, throne: Throne, player: int) -> Race:
    is_heir = throne.heir is not None and throne.heir.player.pk == player
    is_guest = player in roster_of(league).guests
    game = _game_that_sets_the_table(league, throne, player)
    table = table_of(player, game.lineup) if game else []
    if throne.heir_is_named or is_guest:
        return Race(is_heir, table, guest=is_guest)
    if game is None:
        return Race(heir=False, losses_from_crown=1)
    contest = cached(league, "week so far", lambda: _week_so_far(league, throne))
    race = contest.race_of_heir(player, table) if is_heir else contest.race_of_other(player, table)
    return replace(race, after_prize_game=game.prize)


def _week_so_far(league: League, throne: Throne) -> WeekSoFar:
    table, losses = throne.table, partial(latest_losses, league, league.running_week)
    return WeekSoFar([row.record for row in table.rows], table.guests, table.rule, losses)


def _game_that_sets_the_table(league: League, throne: Throne, player: int) -> _Sitting | None:
    """The player's latest game this week, or the week's latest if they have not played."""
    if not throne.table.has_players:
        return None
    players = throne.table.players
    latest = cached(league, "sittings", lambda: _latest_sittings(league, players))
    if player not in players:
        return next(iter(latest.values()), None)
    return latest.get(player) or _latest_sittings(league, {player}, only=player).get(player)


def _latest_sittings(
    league: League, wanted: set[int], only: int | None = None
) -> dict[int, _Sitting]:
    """The latest game of each player in the week's recent games, or in `only`'s. Newest first."""
    calendar, week = league.calendar, league.running_week
    games = games_around(league, week).order_by("-played_at", "-pk")
    if only:
        games = games.filter(seats__player=only)
    sittings: dict[int, _Sitting] = {}
    read = 0
    for played_at, lineup, kind in games.values_list("played_at", "lineup", "kind").iterator(10):
        if calendar.week_at(played_at) == week:
            for player in lineup:
                sittings.setdefault(player, _Sitting(lineup, kind == Kind.PRIZE))
            read += 1
            if read == _RECENT_GAMES or wanted <= sittings.keys():
                break
    return sittings


def rows_in_danger(league: League, throne: Throne) -> list[Row]:
    """The heir first. Nobody is in danger in a week whose king an owner has named."""
    if throne.heir_is_named:
        return []
    rows = {row.record.player: row for row in throne.table.rows}
    records = [row.record for row in throne.table.rows]
    losses = partial(latest_losses, league, league.running_week)
    return [rows[player] for player in danger_zone(records, throne.table.rule, losses)]
