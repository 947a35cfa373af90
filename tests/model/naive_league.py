"""What a league must remember, and what each change does to it. It imports none of the product."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from tests.model.naive_rules import WEEK, Leaderboard

ALWAYS, NEVER = date.min, date.max
MOMENT, MINUTE = timedelta(microseconds=1), timedelta(minutes=1)


@dataclass
class Player:
    name: str
    regular_from: date = ALWAYS  # a week, or NEVER for a guest
    carried: tuple = (0, 0)
    archived: bool = False
    merged_names: tuple = ()
    goes_with_their_games: bool = False  # a newcomer, until somebody edits them or merges into them


class League:
    def __init__(self, now, calendar, rule):
        self.now, self.calendar, self.rule = now, calendar, rule
        self.keeps_tab = True
        self.tab_starts_on = None
        self.players = {}  # by id
        self.dropped = {}  # newcomers whose games were all taken back
        self.games = []  # voided ones too
        self.imported_at = {}  # by the import's id
        self.pairs = set()  # of games: all that the site has ever offered as possible duplicates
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
        return {id for id, player in self.players.items() if week < player.regular_from}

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
        return all(week < max(self.copied, default=ALWAYS) for week in decided)

    def whiteboards_week(self):
        return max(self.copied, default=self.running_week - WEEK)

    # The tab

    def since_the_tab(self, game):
        return not self.tab_starts_on or self.calendar.day_of(game.at) >= self.tab_starts_on

    def debts(self):
        games = filter(self.since_the_tab, self.live_games)
        owed = [game for game in games if game.debt and not game.paid]
        return owed if self.keeps_tab else []

    def balances(self):
        balances = Counter()
        for game in self.debts():
            for player in game.players - {game.decided}:
                balances[player] += Decimal(game.amount or 0)
                balances[game.decided] -= Decimal(game.amount or 0)
        return {player: balance for player, balance in balances.items() if balance}

    # The calendar

    def overlaps(self, week, calendar):
        """With each week of a new calendar that it touches."""
        start, end = self.calendar.start_of(week), self.calendar.start_of(week + WEEK)
        overlaps, new = {}, calendar.week_of(start)
        while calendar.start_of(new) < end:
            first, last = calendar.start_of(new), calendar.start_of(new + WEEK)
            overlaps[new] = min(end, last) - max(start, first)
            new += WEEK
        return overlaps

    def new_week_for(self, week, calendar):
        """The week of a new calendar that takes over from this one. One that is over stays so."""
        overlaps, running = self.overlaps(week, calendar), calendar.week_of(self.now)
        if week == self.running_week:
            return running
        finished = [new for new in overlaps if new < running]
        return max(finished, key=overlaps.get, default=running - WEEK)

    def is_chosen(self, week):
        """Whether its king is an owner's choice, and not the games'."""
        return week in self.named or (week in self.copied and not self.week(week).worst())

    def crowns_by(self, calendar):
        """Today's (week, king)s in a new calendar. A king by the games goes with most of them."""

        def place(week):
            overlaps = self.overlaps(week, calendar)
            if self.is_chosen(week):
                return self.new_week_for(week, calendar)
            return max(overlaps, key=overlaps.get)

        return [(place(week), king) for week, king in self.crowns().items()]

    def recut(self, calendar):
        kept_rules, overlaps, named, copied = {}, {}, {}, {}
        for week in [*self.finished_weeks(), self.running_week]:  # so a later king stands
            new = self.new_week_for(week, calendar)
            overlap = self.overlaps(week, calendar).get(new, timedelta(0))
            if week in self.kept_rules and (new not in overlaps or overlap > overlaps[new]):
                kept_rules[new], overlaps[new] = self.kept_rules[week], overlap
            if self.is_chosen(week):
                named.pop(new, None)
            if week in self.named:
                named[new] = self.named[week]
            if week in self.copied:
                copied[new] = self.copied[week]
        for player in [*self.players.values(), *self.dropped.values()]:
            if player.regular_from not in (ALWAYS, NEVER):
                player.regular_from = self.new_week_for(player.regular_from, calendar)
        self.calendar, self.kept_rules = calendar, kept_rules
        self.named, self.copied = named, copied

    # Players

    def known_as(self, name):
        names = {id: (player.name, *player.merged_names) for id, player in self.players.items()}
        return next((id for id in names if name in names[id]), None)

    def make_guest(self, player):
        self.players[player].regular_from = NEVER
        self.named = {week: king for week, king in self.named.items() if king != player}
        self.copied = {week: king for week, king in self.copied.items() if king != player}

    def make_regular(self, player):
        if player in self.guests:
            self.players[player].regular_from = self.running_week

    def was_never_a_guest(self, player):
        self.players[player].regular_from = ALWAYS

    def has_a_stake(self, player):
        """In the league, apart from their games."""
        kings = [*self.named.values(), *self.copied.values()]
        return any(self.players[player].carried) or player in kings

    def guest_tick_holds_for(self, player):
        """A night's games are one day's, though they go on past midnight."""
        nights = replace(self.calendar, week_start_hour=max(self.calendar.week_start_hour, 6))
        has_played = any(
            all(days.day_of(game.at) < days.day_of(self.now) for days in (self.calendar, nights))
            for game in self.live_games
            if player in game.players
        )
        was_made_regular = self.players[player].regular_from != ALWAYS
        return not (has_played or self.has_a_stake(player) or was_made_regular)

    def drop_idle_newcomers(self, players):
        for player in players & self.players.keys():
            stays = self.has_a_stake(player) or any(player in g.players for g in self.live_games)
            if self.players[player].goes_with_their_games and not stays:
                self.dropped[player] = self.players.pop(player)

    def restore(self, game):
        game.voided, game.counted_as = False, None
        self.bring_back(game.players)

    def bring_back(self, players):
        for player in players & self.dropped.keys():
            self.players[player] = self.dropped.pop(player)

    def have_met(self, one, other):
        return any({one, other} <= game.players for game in self.games)

    def merge(self, player, into):
        def renamed(somebody):
            return into if somebody == player else somebody

        gone, kept = self.players.pop(player), self.players[into]
        kept.regular_from = min(kept.regular_from, gone.regular_from)
        kept.archived, kept.goes_with_their_games = kept.archived and gone.archived, False
        kept.merged_names += (gone.name, *gone.merged_names)
        kept.carried = kept.carried[0] + gone.carried[0], kept.carried[1] + gone.carried[1]
        for game in self.games:
            game.players = frozenset(map(renamed, game.players))
            game.decided = renamed(game.decided)
        self.named = {week: renamed(king) for week, king in self.named.items()}
        self.copied = {week: renamed(king) for week, king in self.copied.items()}

    # Games

    def moment_for(self, game):
        """Nobody plays two games at once, so it follows those that its players had that second."""
        taken = [
            other.at
            for other in self.games
            if other is not game
            and other.players & game.players
            and other.at.replace(microsecond=0) == game.at
        ]
        return max(taken) + MOMENT if taken else game.at

    def plain_copies(self):
        """Pairs that are plainly one game: two sources give one result within a minute, the table
        has no other game that night, and neither source has had its say on the other's game."""

        def has_had_its_say(one, other):
            thirds = [third for pair in self.pairs if other in pair for third in pair - {other}]
            return any(third is not one and third.source == one.source for third in thirds)

        def may_repeat(one, other):
            came_too_soon = one.import_id and self.imported_at[one.import_id] < other.at
            is_another = one.is_rematch or came_too_soon or one.source == other.source
            return not (is_another or has_had_its_say(one, other))

        pairs = set()
        for one in self.live_games:
            table = [game for game in self.live_games if game.players == one.players]
            night = [game for game in table if abs(game.at - one.at) < timedelta(hours=50)]
            if len(night) == 2:
                [other] = set(night) - {one}
                is_alike = one.result == other.result and abs(one.at - other.at) < MINUTE
                if is_alike and may_repeat(one, other) and may_repeat(other, one):
                    pairs.add(frozenset(night))
        return pairs

    def count_once(self, copy, stays):
        """A sheet's stake was never owed, so it starts no debt."""
        was_owed = copy.debt or stays.debt
        copy.voided, copy.counted_as = True, stays
        before = replace(stays)
        stays.stake = stays.stake or copy.stake
        stays.amount = stays.amount or copy.amount
        if copy.note not in stays.note:
            stays.note = f"{stays.note}\n{copy.note}".strip()
        stays.paid = bool(stays.debt) and (stays.paid or copy.paid or not was_owed)
        details = ("stake", "amount", "note", "paid")
        copy.lent = tuple((name, getattr(before, name), getattr(stays, name)) for name in details)

    def take_back_details(self, copy):
        """Of a copy that somebody restores. Whatever has been changed since then stays."""
        if stays := copy.counted_as:
            for name, before, after in copy.lent:
                if getattr(stays, name) == after:
                    setattr(stays, name, before)
            stays.paid = stays.paid and bool(stays.debt)

    def was_mended(self, game):
        """Such a row is new, if it comes again."""
        later = game.counted_as
        if not (game.import_id and later and later.import_id and later.import_id > game.import_id):
            return False
        return later.result != game.result or abs(later.at - game.at) > timedelta(hours=12.5)

    def not_yet_in_the_book(self, rows):
        """Each game in the book stands for one row: that which brought it, or else its like."""
        sent = [row.row for row in rows]
        book = [game for game in self.games if not self.was_mended(game)]
        brought = [game.row for game in book]
        others = [game for game in book if game.row not in sent]
        alike = Counter((game.result, game.at.replace(microsecond=0)) for game in others)
        new = []
        for row in rows:
            if row.row in brought:
                continue
            if alike[row.result, row.at] and row.players <= self.players.keys():
                alike[row.result, row.at] -= 1
            else:
                new.append(row)
        return new

    def undo_import(self, import_id):
        """The copies that were counted as its games, which come back."""

        def weeks_filled_by(games):
            times = [at for game in games for at in (game.at, *game.former_times)]
            return set(map(self.calendar.week_of, times))

        undone = [game for game in self.games if game.import_id == import_id]
        self.games = [game for game in self.games if game not in undone]
        returning = [g for g in self.games if g.counted_as in undone and not g.counted_as.voided]
        for game in returning:
            self.restore(game)
        for game in self.games:
            if game.counted_as in undone:
                successor = game.counted_as.counted_as
                game.counted_as, game.lent = None if successor in undone else successor, ()
        for week in weeks_filled_by(undone) - weeks_filled_by(self.games):
            self.kept_rules.pop(week, None)
        return returning
