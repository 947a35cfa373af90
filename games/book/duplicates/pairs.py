"""Which two games in the book may be one game, recorded twice. Pure.

Games are paired one to one. So if a phone has a result twice and a sheet has it three times, there
are two pairs, and the third is a rematch.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple
from uuid import UUID

from games.book.results import Result
from spoofleague.leagues.calendar import Calendar

SAME_GAME = timedelta(minutes=15)  # how far apart two phones may time one game
LONGEST_NIGHT = timedelta(hours=25)
_MORNING = 6
_NEAREST = 20  # games to look at, on either side in time


@dataclass(frozen=True, slots=True)
class Account:
    """What one phone or one file says of a game."""

    id: int
    uuid: UUID
    result: Result
    imported_at: datetime | None = None
    batch: int | None = None
    voided: bool = False
    duplicate_of: int | None = None

    @property
    def played_at(self) -> datetime:
        return self.result.played_at

    @property
    def is_free(self) -> bool:
        """Whether it counts, and is nobody's copy."""
        return not self.voided and self.duplicate_of is None


class Pair(NamedTuple):
    copy: int  # the one that is flagged, and is voided if they are one game
    original: int


_Key = Callable[[Account], Hashable]
_Test = Callable[[Account, Account], bool]


def look_alikes(
    arrivals: Sequence[Account], book: Sequence[Account], calendar: Calendar
) -> list[Pair]:
    """Those of the arrivals that have the players and result of a game at about the same time."""
    # A file lists a game once, so one that it has repeated already is not repeated again.
    repeated = {(each.duplicate_of, each.batch) for each in [*arrivals, *book] if each.batch}

    def may_be_one(test: _Test, new: Account, old: Account) -> bool:
        return repeated.isdisjoint([(new.id, old.batch), (old.id, new.batch)]) and test(new, old)

    pairing = _Pairing(*([each for each in side if each.is_free] for side in (arrivals, book)))
    pairing.pair_by(_outcome, partial(may_be_one, _at_one_moment))
    pairing.pair_by(_outcome, partial(may_be_one, partial(_on_one_night, calendar)))
    # A logged game stands against an imported one: it has the time and the debt.
    return [
        Pair(old.id, new.id) if old.imported_at and not new.imported_at else Pair(new.id, old.id)
        for new, old in pairing.pairs
    ]


def copies_in_sheet(
    sheet: Sequence[Account], book: Sequence[Account], calendar: Calendar
) -> list[Pair]:
    """`sheet` is a file's rows in order: the book's own account of each, or else a new one.

    A new row may look like a game of the book, or be a mended one that an earlier import brought.
    """
    by_id = {account.id: account for account in book}
    known = {row.id for row in sheet if row.id in by_id}
    standing_for = partial(_standing_for, by_id)
    taken = known | {standing_for(row).id for row in sheet if row.id in known}
    new = [row for row in sheet if row.id not in known]
    pairs = look_alikes(new, [account for account in book if account.id not in taken], calendar)
    taken.update(game for pair in pairs for game in pair)

    imported = [account for account in book if account.imported_at]
    gone = [
        row
        for row in imported
        if row.id not in taken and standing_for(row).id not in taken and standing_for(row).is_free
    ]
    pairing = _Pairing((row for row in new if row.id not in taken), gone)
    for step in (1, -1):
        neighbours = _neighbours(imported[::step], known) | _neighbours(sheet[::step], known)
        pairing.pair_by(partial(_place, neighbours), partial(_much_alike, calendar))
    pairing.pair_by(_table, partial(_on_one_night, calendar))
    for mended, row in pairing.pairs:
        old = standing_for(row)
        pairs.append(Pair(old.id, mended.id) if old.imported_at else Pair(mended.id, old.id))
    return pairs


def replaced_rows(book: Sequence[Account]) -> set[UUID]:
    """The imported games that have given way to a mended row."""
    by_id = {account.id: account for account in book}
    return {
        old.uuid
        for old in book
        if old.voided and old.imported_at and (new := by_id.get(old.duplicate_of or 0))
        if new.imported_at and new.id > old.id
        if _outcome(new) != _outcome(old) or _gap(new, old) > LONGEST_NIGHT / 2
    }


def _standing_for(by_id: Mapping[int, Account], row: Account) -> Account:
    """The game at the end of the row's links. An earlier release could link games in a ring."""
    seen = {row.id}
    while (linked := by_id.get(row.duplicate_of or 0)) and linked.id not in seen:
        row = linked
        seen.add(row.id)
    return row


class _Pairing:
    def __init__(self, new: Iterable[Account], old: Iterable[Account]) -> None:
        self.new, self.old = sorted(new, key=_time), sorted(old, key=_time)
        self.pairs: list[tuple[Account, Account]] = []

    def pair_by(self, key: _Key, test: _Test) -> None:
        """Give each new game that is still single the nearest old one that has its key."""
        if not (self.new and self.old):
            return
        waiting = defaultdict(list)
        for account in self.old:
            waiting[key(account)].append(account)
        for account in self.new:
            alike = waiting.get(key(account), [])
            middle = bisect(alike, account.played_at, key=_time)
            near = range(max(0, middle - _NEAREST), min(len(alike), middle + _NEAREST))
            gaps = {n: _gap(account, alike[n]) for n in near if test(account, alike[n])}
            if gaps:
                self.pairs.append((account, alike.pop(min(gaps, key=gaps.__getitem__))))
        paired = {account.id for pair in self.pairs for account in pair}
        self.new = [account for account in self.new if account.id not in paired]
        self.old = [account for account in self.old if account.id not in paired]


def _time(account: Account) -> datetime:
    return account.played_at


def _gap(one: Account, other: Account) -> timedelta:
    return abs(one.played_at - other.played_at)


def _table(account: Account) -> frozenset[int]:
    return frozenset(account.result.players)


def _outcome(account: Account) -> Hashable:
    return _table(account), account.result.decided, account.result.prize


def _neighbours(rows: Iterable[Account], known: set[int]) -> dict[int, int]:
    """For each row, the nearest before it that is both in the book and in the sheet."""
    neighbours, latest = {}, None
    for row in rows:
        if row.id in known:
            latest = row.id
        elif latest:
            neighbours[row.id] = latest
    return neighbours


def _place(neighbours: dict[int, int], row: Account) -> int:
    """A mended row stands where the old one stood. A row with no neighbour shares no place."""
    return neighbours.get(row.id, row.id)


def _much_alike(calendar: Calendar, one: Account, other: Account) -> bool:
    """Either the date was mended, or the names were."""
    return _outcome(one) == _outcome(other) or _on_one_night(calendar, one, other)


def _at_one_moment(one: Account, other: Account) -> bool:
    return _gap(one, other) <= SAME_GAME and _recorded_apart(one, other)


def _on_one_night(calendar: Calendar, one: Account, other: Account) -> bool:
    """A sheet's times are rough or missing, and it may give a game at 01:00 either day's date."""
    if not (one.imported_at or other.imported_at) or _gap(one, other) > LONGEST_NIGHT:
        return False
    hours = (0, max(calendar.week_start_hour, _MORNING))
    days = (replace(calendar, week_start_hour=hour).day_of for hour in hours)
    on_one_day = any(day(one.played_at) == day(other.played_at) for day in days)
    return on_one_day and _recorded_apart(one, other)


def _recorded_apart(one: Account, other: Account) -> bool:
    """A file lists each game once, and none that was played after it was imported."""
    if one.imported_at and other.imported_at:
        return one.batch != other.batch
    imported_at = one.imported_at or other.imported_at
    logged = other if one.imported_at else one
    return imported_at is None or logged.played_at <= imported_at
