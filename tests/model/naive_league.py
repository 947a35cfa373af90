"""What a league must remember, and what each change does to it. It imports none of the product."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from tests.model.naive_rules import LONG_AGO, WEEK, Leaderboard

NEVER = datetime(3000, 1, 1, tzinfo=UTC)


@dataclass
class Player:
    name: str
    regular_from: datetime = LONG_AGO  # NEVER for a guest
    carried: tuple = (0, 0)


class League:
    def __init__(self, now, calendar, rule):
        self.now, self.calendar, self.rule = now, calendar, rule
        self.keeps_tab = True
        self.players = {}  # by id
        self.games = []  # voided ones too
        self.kept_rules = {}  # these three are by week
        self.named = {}
        self.copied = {}  # from the whiteboard

    # Leaderboards

    @property
    def running_week(self):
        return self.calendar.week_of(self.now)

    @property
    def live_games(self):
        return [game for game in self.games if not game.voided]

    def games_in(self, week):
        return [game for game in self.live_games if self.calendar.week_of(game.at) == week]

    def guests_in(self, week):
        week_of = self.calendar.week_of
        return {id for id, player in self.players.items() if week < week_of(player.regular_from)}

    @property
    def guests(self):
        return self.guests_in(self.running_week)

    def week(self, week):
        rule = self.kept_rules.get(week, self.rule)
        return Leaderboard(self.games_in(week), rule, self.guests_in(week))

    def month_of(self, game):
        return self.calendar.day_of(game.at).replace(day=1)

    def month(self, first_day):
        games = [game for game in self.live_games if self.month_of(game) == first_day]
        return Leaderboard(games, self.rule, self.guests)

    def all_time(self):
        carried = {id: player.carried for id, player in self.players.items()}
        return Leaderboard(self.live_games, self.rule, self.guests, carried)

    # The crown

    def finished_weeks(self):
        """Those with anything to show."""
        played = {self.calendar.week_of(game.at) for game in self.games}
        weeks = played.union(self.kept_rules, self.named, self.copied)
        return sorted(week for week in weeks if week < self.running_week)

    def holder_of(self, week):
        return self.named.get(week) or self.week(week).worst() or self.copied.get(week)

    def crowns(self):
        holders = {week: self.holder_of(week) for week in self.finished_weeks()}
        return {week: holder for week, holder in holders.items() if holder}

    def heir(self):
        return self.holder_of(self.running_week)

    def keep_rules(self):
        """Call it after every change, and whenever time has passed."""
        for week in self.finished_weeks():
            if self.week(week).worst():
                self.kept_rules.setdefault(week, self.rule)

    def whiteboard_offers_the_crown(self):
        decided = [w for w in self.finished_weeks() if w in self.named or self.week(w).worst()]
        return all(week < max(self.copied, default=LONG_AGO.date()) for week in decided)

    def whiteboards_week(self):
        return max(self.copied, default=self.running_week - WEEK)

    # The tab

    def debts(self):
        owed = [game for game in self.live_games if game.debt and not game.paid]
        return owed if self.keeps_tab else []

    def balances(self):
        balances = Counter()
        for game in self.debts():
            for player in game.players - {game.decided}:
                balances[player] += Decimal(game.amount or 0)
                balances[game.decided] -= Decimal(game.amount or 0)
        return {player: balance for player, balance in balances.items() if balance}

    # Changes

    def new_week_for(self, week, calendar):
        """The finished week of a new calendar that takes over from this one, and their overlap."""
        start, end = self.calendar.start_of(week), self.calendar.start_of(week + WEEK)
        running = calendar.week_of(self.now)
        best, most = running - WEEK, timedelta(0)
        new = calendar.week_of(start)
        while new < running:
            overlap = min(end, calendar.start_of(new + WEEK)) - max(start, calendar.start_of(new))
            if overlap > most:
                best, most = new, overlap
            new += WEEK
        return best, most

    def recut(self, calendar):
        kept_rules, overlaps, named, copied = {}, {}, {}, {}
        for week in self.finished_weeks():  # oldest first, so a later king replaces an earlier
            new, overlap = self.new_week_for(week, calendar)
            if week in self.kept_rules and (new not in overlaps or overlap > overlaps[new]):
                kept_rules[new], overlaps[new] = self.kept_rules[week], overlap
            if week in self.named:
                named[new] = self.named[week]
            if week in self.copied:
                copied[new] = self.copied[week]
        if self.running_week in self.named:
            named[calendar.week_of(self.now)] = self.named[self.running_week]
        self.calendar, self.kept_rules, self.named, self.copied = (
            calendar,
            kept_rules,
            named,
            copied,
        )
        self.depose_guests()

    def depose_guests(self):
        for kings in (self.named, self.copied):
            for week, king in list(kings.items()):
                if king in self.guests_in(week):
                    del kings[week]

    def make_guest(self, player):
        self.players[player].regular_from = NEVER
        self.depose_guests()

    def make_regular(self, player):
        if player in self.guests:
            self.players[player].regular_from = self.now

    def was_never_a_guest(self, player):
        self.players[player].regular_from = LONG_AGO

    def have_met(self, one, other):
        return any({one, other} <= game.players for game in self.games)

    def merge(self, player, into):
        def renamed(somebody):
            return into if somebody == player else somebody

        gone, kept = self.players.pop(player), self.players[into]
        kept.regular_from = min(kept.regular_from, gone.regular_from)
        kept.carried = kept.carried[0] + gone.carried[0], kept.carried[1] + gone.carried[1]
        for game in self.games:
            game.players = frozenset(map(renamed, game.players))
            game.decided = renamed(game.decided)
        self.named = {week: renamed(king) for week, king in self.named.items()}
        self.copied = {week: renamed(king) for week, king in self.copied.items()}

    def count_once(self, copy, stays):
        copy.voided = True
        stays.stake = stays.stake or copy.stake
        stays.amount = stays.amount or copy.amount
        stays.note = stays.note or copy.note
        stays.paid = stays.paid or copy.paid

    def not_yet_in_the_book(self, rows):
        """Each game in the book stands for one row: that which brought it, or else its like."""
        sent = [row.row for row in rows]
        brought = [game.row for game in self.games]
        others = [game for game in self.games if game.row not in sent]
        alike = Counter((game.result, game.at.replace(microsecond=0)) for game in others)
        new = []
        for row in rows:
            if row.row in brought:
                continue
            if alike[row.result, row.at]:
                alike[row.result, row.at] -= 1
            else:
                new.append(row)
        return new

    def undo_import(self, import_id):
        undone = [game for game in self.games if game.import_id == import_id]
        self.games = [game for game in self.games if game not in undone]
        for week in {self.calendar.week_of(game.at) for game in undone}:
            if not self.games_in(week):
                self.kept_rules.pop(week, None)
