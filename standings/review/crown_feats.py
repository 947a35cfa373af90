"""The feats that a period's crowned weeks hold. Pure."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from spoofleague.leagues.calendar import DAY, WEEK
from standings.records.reigns import Reign
from standings.review.cards import Feat, Kind
from standings.rules.king import Verdict
from standings.rules.ranking import BADNESS, Record

SHORTEST_REIGN = 2


@dataclass(frozen=True)
class CrownedWeek:
    start: date
    king: int
    verdict: Verdict | None  # none if an owner chose the king
    records: Sequence[Record]  # of those who were regulars then


def crowns(weeks: Sequence[CrownedWeek]) -> Iterator[Feat]:
    """Each king's crowns, and for everybody else the crowned weeks in which they played."""
    taken = Counter(week.king for week in weeks)
    played = Counter(record.player for week in weeks for record in week.records)
    yield from (Feat(Kind.CROWNS, king, count) for king, count in taken.items())
    yield from (Feat(Kind.SPARED, p, count) for p, count in played.items() if p not in taken)


def reigns(every_reign: Iterable[Reign], first: date, last: date) -> Iterator[Feat]:
    """Each cut down to the weeks that begin on these days."""
    for reign in every_reign:
        weeks = (reign.week + number * WEEK for number in range(reign.weeks))
        inside = [week for week in weeks if first <= week <= last]
        if len(inside) >= SHORTEST_REIGN:
            end = inside[-1] + WEEK - DAY
            yield Feat(Kind.REIGN, reign.king, len(inside), start=inside[0], end=end)


def escapes(week: CrownedWeek) -> Iterator[Feat]:
    """Losers who were level with the king, or would have been worse with one win lost."""
    if week.verdict is None:
        return
    badness, qualifying = BADNESS[week.verdict.rule], week.verdict.qualifying_games
    kings = badness(week.verdict.record, qualifying)
    for record in week.records:
        if record.player == week.king or not record.losses:
            continue
        level = badness(record, qualifying) == kings
        one_more = replace(record, losses=record.losses + 1)
        if level or (record.wins and badness(one_more, qualifying) > kings):
            yield Feat(
                Kind.ESCAPE,
                record.player,
                record.losses,
                rival=week.king,
                start=week.start,
                end=week.start + WEEK - DAY,
                played=record.played,
                level=level,
            )
