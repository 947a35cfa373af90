"""From crowned weeks to reigns. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from spoofleague.leagues.calendar import DAY, WEEK
from standings.rules.periods import Period


@dataclass(frozen=True)
class Reign:
    """From a coronation until somebody else's, through any weeks with no games."""

    king: int
    week: date  # the week whose crown began it
    crowns: int
    weeks: int  # for which the crown was worn, the running week included
    reigning: bool

    @property
    def start(self) -> date:
        return self.week + WEEK

    @property
    def end(self) -> date:
        """The last day; for the present king, the last before the next coronation."""
        return self.start + self.weeks * WEEK - DAY

    @property
    def title(self) -> str:
        """Pages date a crown by the week that earned it, which is the week before it is worn."""
        return Period.week(self.week).title

    @property
    def until(self) -> date:
        """Dated so, its last day: the one before the week that earned the next king's crown."""
        return self.end - WEEK


@dataclass(frozen=True)
class King:
    player: int
    reigns: list[Reign]  # oldest first

    @property
    def crowns(self) -> int:
        return sum(reign.crowns for reign in self.reigns)

    @property
    def weeks(self) -> int:
        return sum(reign.weeks for reign in self.reigns)

    @property
    def longest(self) -> Reign | None:
        return next(iter(longest_first(self.reigns)), None)


def reigns_from(crowns: Iterable[tuple[date, int]], running_week: date) -> list[Reign]:
    """`crowns` are each crowned week and its king. Both they and the reigns are oldest first."""
    runs = [(king, [week for week, _ in run]) for king, run in groupby(crowns, lambda c: c[1])]
    takeovers = [weeks[0] for _, weeks in runs[1:]]
    return [
        Reign(king, weeks[0], len(weeks), (until - weeks[0]) // WEEK, until == running_week)
        for (king, weeks), until in zip(runs, [*takeovers, running_week], strict=False)
    ]


def longest_first(reigns: Iterable[Reign]) -> list[Reign]:
    return sorted(reigns, key=lambda reign: (-reign.weeks, -reign.crowns, reign.week))


def kings_of(reigns: Sequence[Reign]) -> list[King]:
    """Most crowns first; then the most weeks worn, then whoever was crowned first."""
    theirs = defaultdict(list)
    for reign in reigns:
        theirs[reign.king].append(reign)
    kings = [King(player, own) for player, own in theirs.items()]
    return sorted(kings, key=lambda king: (-king.crowns, -king.weeks))
