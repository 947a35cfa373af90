"""The race: what a player needs this week, found by imagining further games at their table."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from fractions import Fraction
from functools import cached_property, partial
from itertools import groupby
from operator import itemgetter

from games.book.results import MAX_SEATS
from standings.rules.king import LatestLosses, choose_king
from standings.rules.ranking import Record, Severity, games_to_qualify, qualifying_for, severity

_MOST_GAMES = 10
_MOST_IN_DANGER = 4
_JUST_NOW = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Race:
    """A promise: it comes true if the games are played at `table` as it says."""

    heir: bool
    table: list[int] = field(default_factory=list)
    wins_to_escape: int | None = None
    loser: int | None = None  # of each of the games that the heir wins
    passes_to: int | None = None
    losses_from_crown: int | None = None
    guest: bool = False
    after_prize_game: bool = False  # the table's, whereas the promise is of forfeit games

    @property
    def mood(self) -> str:
        if self.heir or self.losses_from_crown == 1:
            return "hot"
        return "warm" if self.losses_from_crown else "safe"


def table_of(player: int, lineup: Sequence[int]) -> list[int]:
    """One who was not in the game joins it. At a full table they take the last seat."""
    return list(lineup) if player in lineup else [*lineup[: MAX_SEATS - 1], player]


@dataclass(frozen=True)
class WeekSoFar:
    """A week so far, in which there has been a game."""

    regulars: Sequence[Record]
    guests: Sequence[Record]
    rule: str
    latest_losses: LatestLosses
    # By the games to qualify, which imagined games can raise.
    _worst_first: dict[int, list[tuple[Severity, Record]]] = field(default_factory=dict, init=False)

    def race_of_heir(self, heir: int, table: list[int]) -> Race:
        others = [player for player in table if player != heir]
        for games in range(1, _MOST_GAMES + 1):
            heirs = self._heirs_after(games, table, others)
            if would_do := [loser for loser in others if heirs[loser] != heir]:
                loser = self._nearest_the_crown(would_do)
                return Race(True, table, wins_to_escape=games, loser=loser, passes_to=heirs[loser])
        return Race(True, table)

    def race_of_other(self, player: int, table: list[int]) -> Race:
        counts = range(1, _MOST_GAMES + 1)
        too_few = bisect_left(counts, True, key=partial(self._catches_absentees, player, table))
        for games in counts[too_few:]:
            if self._heirs_after(games, table, [player])[player] == player:
                return Race(False, table, losses_from_crown=games)
        return Race(False, table)

    def _heirs_after(
        self, games: int, table: Sequence[int], losers: Sequence[int]
    ) -> dict[int, int | None]:
        """For each of `losers`, who is heir once they have lost so many games at this table."""
        records = self._after_winning(games, table)
        # Only the loser's record gets worse than these, so only they can overtake the worst of
        # them. The busiest player is kept in the running because they set the games to qualify.
        worst = self._heir_among(records.values())
        busiest = max(records, key=lambda player: records[player].played)
        running = {player: records[player] for player in records if player in (worst, busiest)}

        def heir_after(loser: int) -> int | None:
            if loser not in records:  # a guest
                return worst
            won = records[loser]
            lost = Record(loser, won.played, won.losses + games, won.par)
            return self._heir_among((running | {loser: lost}).values(), just_lost=loser)

        return {loser: heir_after(loser) for loser in losers}

    def _catches_absentees(self, player: int, table: Sequence[int], games: int) -> bool:
        """Whether so many losses leave them no better than anybody who is not at the table.

        No fewer can make them heir. Once it is true, it stays true with more.
        """
        qualifying = self._qualifying_after(games, table)
        absentees = self._worst_absentees(table, qualifying)
        lost = self._after(player, Record(player, games, games, Fraction(games, len(table))))
        badness = partial(severity, rule=self.rule, qualifying_games=qualifying)
        return not absentees or badness(lost) >= badness(absentees[0])

    def _after_winning(self, games: int, table: Sequence[int]) -> dict[int, Record]:
        """The records that matter, if each regular at the table won so many more forfeit games."""
        absentees = self._worst_absentees(table, self._qualifying_after(games, table))
        busiest = [self._busiest] if self._busiest else []
        records = {record.player: record for record in [*busiest, *absentees]}
        par = Fraction(games, len(table))
        for player in self._regulars_at(table):
            records[player] = self._after(player, Record(player, games, 0, par))
        return records

    def _after(self, player: int, more: Record) -> Record:
        return self._records[player] + more if player in self._records else more

    def _regulars_at(self, table: Sequence[int]) -> list[int]:
        guests = {record.player for record in self.guests}
        return [player for player in table if player not in guests]

    def _qualifying_after(self, games: int, table: Sequence[int]) -> int:
        records = self._records
        played = [records[p].played if p in records else 0 for p in self._regulars_at(table)]
        most = self._busiest.played if self._busiest else 0
        return qualifying_for(max([most, *(each + games for each in played)]))

    def _worst_absentees(self, table: Sequence[int], qualifying: int) -> list[Record]:
        """Of those who are not at the table and have lost, the worst, and any who are level."""
        if qualifying not in self._worst_first:
            losers = [(severity(r, self.rule, qualifying), r) for r in self.regulars if r.losses]
            self._worst_first[qualifying] = sorted(losers, key=itemgetter(0), reverse=True)
        absent = (pair for pair in self._worst_first[qualifying] if pair[1].player not in table)
        _, worst = next(groupby(absent, key=itemgetter(0)), (None, ()))
        return [record for _, record in worst]

    def _heir_among(self, records: Collection[Record], just_lost: int | None = None) -> int | None:
        def latest_losses(level: Sequence[int]) -> Mapping[int, datetime]:
            if just_lost is not None and just_lost in level:
                return {just_lost: _JUST_NOW}
            return self._every_latest_loss

        verdict = choose_king(list(records), self.rule, latest_losses)
        return verdict.king if verdict else None

    def _nearest_the_crown(self, players: Sequence[int]) -> int:
        """A guest is further from it than any regular."""
        regulars = [record for record in self.regulars if record.player in players]
        records = regulars or [record for record in self.guests if record.player in players]
        qualifying = games_to_qualify(self.regulars)
        return _in_crown_order(records, self.rule, qualifying, self.latest_losses)[0]

    @cached_property
    def _records(self) -> dict[int, Record]:
        return {record.player: record for record in self.regulars}

    @cached_property
    def _busiest(self) -> Record | None:
        return max(self.regulars, key=lambda record: record.played, default=None)

    @cached_property
    def _every_latest_loss(self) -> Mapping[int, datetime]:
        """Asked for once, however many of the imagined weeks are dead level."""
        return self.latest_losses([record.player for record in self.regulars if record.losses])


def danger_zone(records: Sequence[Record], rule: str, latest_losses: LatestLosses) -> list[int]:
    """The worst of those who have lost, in the order in which the crown would go to them."""
    qualifying = games_to_qualify(records)
    losers = [record for record in records if record.losses]
    size = min((len(records) + 1) // 2, _MOST_IN_DANGER)
    worst = sorted((severity(r, rule, qualifying) for r in losers), reverse=True)[:size]
    near = [record for record in losers if severity(record, rule, qualifying) in worst]
    return _in_crown_order(near, rule, qualifying, latest_losses)[:size]


def _in_crown_order(
    records: Sequence[Record], rule: str, qualifying: int, latest_losses: LatestLosses
) -> list[int]:
    """The nearest to the crown first. The unbeaten come last, since it cannot go to them."""
    standing = {r.player: (r.losses > 0, severity(r, rule, qualifying)) for r in records}
    sharing = Counter(standing.values())
    level = [r.player for r in records if r.losses and sharing[standing[r.player]] > 1]
    latest = latest_losses(level) if level else {}
    return sorted(standing, key=lambda p: (standing[p], latest.get(p, _JUST_NOW), -p), reverse=True)
