"""What a forecast would do to the crowns, for the pages and routes that preview a change."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import crowned_weeks
from standings.models import Week
from standings.rules.periods import Period
from standings.rules.weeks import week_moved_to, week_overlapping
from standings.tallies.forecasts import Forecast


@dataclass(frozen=True)
class CrownMove:
    week: date
    before: Player | None
    after: Player | None
    is_shared: bool  # whether the kings of two old weeks land on this one

    @property
    def title(self) -> str:
        return Period.week(self.week).title


def crown_moves(league: League, expected: Forecast) -> list[CrownMove]:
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
