"""The week, the leaderboard, the crown and the race, counted afresh from a list of games.

This is the product's second opinion, so it imports none of it. Keep it slow and obvious.
A player is an id, and a lower id was added to the league earlier. A week is its first day.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from fractions import Fraction
from math import ceil
from zoneinfo import ZoneInfo

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEK = timedelta(days=7)
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
LONGEST_PROMISE = 10


@dataclass(frozen=True)
class Calendar:
    time_zone: str
    week_starts_on: str
    week_start_hour: int

    def day_of(self, instant):
        wall_clock = instant.astimezone(ZoneInfo(self.time_zone)).replace(tzinfo=None)
        return (wall_clock - timedelta(hours=self.week_start_hour)).date()

    def week_of(self, instant):
        day = self.day_of(instant)
        while WEEKDAYS[day.weekday()] != self.week_starts_on:
            day -= timedelta(days=1)
        return day

    def start_of(self, day):
        local = datetime.combine(day, time(self.week_start_hour), ZoneInfo(self.time_zone))
        return local.astimezone(UTC)

    def noon_near(self, instant):
        """When a game of this league day is taken to be, if its sheet gives no time."""
        noon = datetime.combine(self.day_of(instant), time(12), ZoneInfo(self.time_zone))
        return max(noon.astimezone(UTC), self.start_of(self.day_of(instant)))


@dataclass(eq=False)
class Game:
    players: frozenset
    decided: int  # the stuckee, or the winner of a prize game
    at: datetime
    prize: bool = False
    id: str = ""
    stake: str = ""
    amount: str | None = None
    note: str = ""
    paid: bool = False
    voided: bool = False
    import_id: int | None = None
    row: tuple | None = None  # what the sheet said, if it was imported
    phone: str | None = None  # whose, if it was logged
    former_times: tuple = ()  # from which it was corrected
    counted_as: "Game | None" = None  # if it was voided as a copy
    lent: tuple = ()  # to that game: each detail's name, and its value before and after
    is_rematch: bool = False  # somebody has said so, or its sheet has the result twice

    @property
    def source(self):
        return self.import_id or self.phone

    @property
    def losers(self):
        return self.players - {self.decided} if self.prize else {self.decided}

    @property
    def result(self):
        return self.players, self.prize, self.decided

    @property
    def debt(self):
        """Who owes what to whom, paid or not."""
        if self.prize or self.import_id or not (self.stake or self.amount):
            return None
        return self.decided, self.players, self.stake, self.amount


@dataclass
class Record:
    played: int = 0
    losses: int = 0
    par: Fraction = Fraction(0)
    latest_loss: datetime = LONG_AGO

    @property
    def wins(self):
        return self.played - self.losses

    @property
    def over_par(self):
        return self.losses - self.par


class Leaderboard:
    """Of one period. `carried` is {player: (wins, losses)}."""

    def __init__(self, games, rule, guests, carried=None):
        self.games, self.rule, self.guests = games, rule, guests
        self.records = {}
        for game in games:
            for player in game.players:
                record = self.records.setdefault(player, Record())
                record.played += 1
                record.par += Fraction(len(game.losers), len(game.players))
                if player in game.losers:
                    record.losses += 1
                    record.latest_loss = max(record.latest_loss, game.at)
        for player, (wins, losses) in (carried or {}).items():
            if wins or losses:
                record = self.records.setdefault(player, Record())
                record.played += wins + losses
                record.losses += losses
                record.par += losses
        self.regulars = [player for player in self.records if player not in guests]
        busiest = max((self.records[player].played for player in self.regulars), default=0)
        self.games_to_qualify = min(10, ceil(Fraction(busiest, 3)))

    def is_provisional(self, player):
        return self.records[player].played < self.games_to_qualify

    def how_bad(self, player):
        """Of two records, the worse is the greater in this."""
        record = self.records[player]
        badness = {
            "loss_rate": Fraction(record.losses, max(record.played, self.games_to_qualify)),
            "over_par": record.over_par,
            "most_losses": record.losses,
        }
        return badness[self.rule], record.over_par, record.losses, -record.wins

    def rank(self, player):
        def place(player):
            return self.is_provisional(player), self.how_bad(player)

        return 1 + sum(place(other) < place(player) for other in self.regulars)

    def claim_to_the_crown(self, player):
        record = self.records[player]
        return record.losses > 0, self.how_bad(player), record.latest_loss, -player

    def worst(self):
        """Whom these games crown."""
        losers = [player for player in self.regulars if self.records[player].losses]
        return max(losers, key=self.claim_to_the_crown, default=None)

    def is_tied_for_worst(self):
        records = [self.how_bad(player) for player in self.regulars]
        return bool(self.worst()) and records.count(self.how_bad(self.worst())) > 1

    def tables_of(self, player):
        """A player's table. There are several only if the week's latest games share an instant."""
        games = [game for game in self.games if player in game.players] or self.games
        latest = max(game.at for game in games)
        return [game.players | {player} for game in games if game.at == latest]

    def heir_after(self, table, loser, count):
        later = max(game.at for game in self.games) + timedelta(seconds=1)
        imagined = [Game(table, loser, later)] * count
        return Leaderboard(self.games + imagined, self.rule, self.guests).worst()

    def losses_from_crown(self, player, table):
        for count in range(1, LONGEST_PROMISE + 1):
            if self.heir_after(table, player, count) == player:
                return count
        return None

    def escapes(self, heir, table):
        """The heir's (wins to escape, loser, passes to). No guest is nearer the crown than another,
        so there are several if only guests would do."""
        for count in range(1, LONGEST_PROMISE + 1):
            would_do = [p for p in table - {heir} if self.heir_after(table, p, count) != heir]
            if regulars := [player for player in would_do if player not in self.guests]:
                would_do = [max(regulars, key=self.claim_to_the_crown)]
            if would_do:
                return [(count, loser, self.heir_after(table, loser, count)) for loser in would_do]
        return [(None, None, None)]
