"""The one thing most worth saying about the players of a game that has just ended."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.book.results import LOST, WON

# The most remarkable first. templates/home/remark.html words them.
_KINDS = ("milestone", "first_loss", "losing_streak", "first_win", "winning_streak")


@dataclass(frozen=True)
class RecentForm:
    player: int
    played: int  # ever
    marks: str  # of their latest games, which may not be all, ending with this one


@dataclass(frozen=True)
class Remark:
    kind: str
    player: int
    games: int


def best_remark(forms: Iterable[RecentForm]) -> Remark | None:
    remarks = (remark for form in forms for remark in _remarks(form))
    return min(remarks, key=lambda r: (_KINDS.index(r.kind), -r.games, r.player), default=None)


def _remarks(form: RecentForm) -> Iterator[Remark]:
    if form.played in (50, 100, 250) or form.played % 500 == 0:
        yield Remark("milestone", form.player, form.played)

    before = RecentForm(form.player, form.played - 1, form.marks[:-1])
    if form.marks.endswith(LOST):
        if (wins := _streak(before, WON)) >= 7:
            yield Remark("first_loss", form.player, wins + 1)
        if (losses := _streak(form, LOST)) >= 3:
            yield Remark("losing_streak", form.player, losses)
    else:
        if (losses := _streak(before, LOST)) >= 3:
            yield Remark("first_win", form.player, losses + 1)
        # Most games are wins, so only a round number of them is news.
        if (wins := _streak(form, WON)) >= 10 and wins % 5 == 0:
            yield Remark("winning_streak", form.player, wins)


def _streak(form: RecentForm, mark: str) -> int:
    """How many games in a row end with this mark. 0 if the run began before the marks do."""
    earlier = form.marks.rstrip(mark)
    is_whole = earlier or len(form.marks) == form.played
    return len(form.marks) - len(earlier) if is_whole else 0
