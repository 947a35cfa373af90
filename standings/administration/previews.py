"""What a change would do to the crowns. A preview only reads."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, TypeVar

from games.models import State
from games.players import find_player
from spoofleague.leagues.locking import reload
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of
from spoofleague.snapshots import snapshot
from standings.administration.guests import corrected
from standings.administration.league_settings import forecast_settings, with_settings
from standings.administration.merging import check_merge, combined, games_of
from standings.forecasting import Forecast, forecast
from standings.queries import crowned_weeks
from standings.rules.periods import Period
from standings.rules.weeks import week_overlapping

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class CrownMove:
    week: date
    before: Player | None
    after: Player | None

    @property
    def title(self) -> str:
        return Period.week(self.week).title


@dataclass(frozen=True)
class Preview(Generic[Outcome]):
    outcome: Outcome
    moves: list[CrownMove]


def preview_settings(league: League, changes: Mapping[str, Any]) -> Preview[League]:
    """The outcome is the league as it would be."""
    with snapshot():
        reload(league)
        changed = with_settings(league, changes)
        if changed.calendar == league.calendar:
            return Preview(changed, [])
        return Preview(changed, _moves(league, forecast_settings(league, changes)))


def preview_merge(league: League, player_id: int, into_id: int) -> Preview[tuple[Player, int]]:
    """The outcome is the player that the two would make, and how many games would move."""
    with snapshot():
        reload(league)
        player, into = check_merge(league, player_id, into_id)
        if player == into:
            return Preview((into, 0), [])
        moved = games_of(player).filter(state=State.LIVE).count()
        both = combined(player, into)
        expected = forecast(league, merging=(player.pk, into.pk), changed=both)
        return Preview((both, moved), _moves(league, expected))


def preview_guest(league: League, player_id: int, guest: bool) -> Preview[Player]:
    """Of `correct_guest`. The outcome is the player as they would be."""
    with snapshot():
        reload(league)
        player = corrected(find_player(league, player_id), guest)
        return Preview(player, _moves(league, forecast(league, changed=player)))


def _moves(league: League, expected: Forecast) -> list[CrownMove]:
    roster, after = roster_of(league), expected.kings
    before = {
        week_overlapping(league.calendar, week, expected.calendar)[0]: king
        for week, king in crowned_weeks(league).order_by("start").values_list("start", "king")
    }
    return [
        CrownMove(week, roster.get(before.get(week, 0)), roster.get(after.get(week, 0)))
        for week in sorted(before.keys() | after.keys(), reverse=True)
        if before.get(week) != after.get(week)
    ]
