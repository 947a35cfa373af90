"""What a change would do to the crowns. A preview only reads."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, TypeVar

from django.utils import timezone

from games.models import State
from games.players.services import find_player
from spoofleague.db.snapshots import snapshot
from spoofleague.leagues.locks import reload
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import crowned_weeks
from standings.manage.guests import corrected
from standings.manage.league_settings import forecast_settings, with_settings
from standings.manage.merges import check_merge, combined, games_of
from standings.models import Week
from standings.rules.periods import Period
from standings.rules.weeks import week_moved_to, week_overlapping
from standings.tallies.forecasts import Forecast, forecast

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class CrownMove:
    week: date
    before: Player | None
    after: Player | None
    is_shared: bool  # whether the kings of two old weeks land on this one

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
    roster, old, new = roster_of(league), league.calendar, expected.calendar
    reigns: dict[date, list[Week]] = defaultdict(list)
    for week in crowned_weeks(league).order_by("start"):
        if week.king_is_chosen:
            reigns[week_moved_to(old, week.start, new, timezone.now())].append(week)
        else:  # a king by the games goes where most of the games go
            reigns[week_overlapping(old, week.start, new)].append(week)

    moves = []
    for start in sorted(reigns.keys() | expected.kings.keys(), reverse=True):
        after = roster.get(expected.kings.get(start, 0))
        before = [roster.get(week.king_id or 0) for week in reigns[start]] or [None]
        is_shared = len(before) > 1
        if after in before:
            before.remove(after)
        moves += [CrownMove(start, king, after, is_shared) for king in before]
    return moves
