"""The race's promise, held against weeks that are decided afresh with the promised games added."""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction

import pytest

from games.book.results import Result
from spoofleague.leagues.calendar import Calendar
from standings.rules.race import WeekSoFar, table_of
from standings.rules.ranking import BADNESS, Record, games_to_qualify, severity
from standings.rules.weeks import verdicts_of

MONDAY = datetime(2026, 3, 9, tzinfo=UTC)
CALENDAR = Calendar("UTC", "monday", 0)


class RandomWeek:
    """Three to nine players, a few of them guests, at changing tables, with some prize games."""

    def __init__(self, seed, rule):
        dice, self.rule, self.games = random.Random(seed), rule, []
        self.players = range(1, dice.randint(3, 9) + 1)
        self.guests = {player for player in self.players if dice.random() < 0.15}
        for minute in range(dice.randint(1, 25)):
            table = dice.sample(self.players, dice.randint(2, min(6, len(self.players))))
            at = MONDAY + timedelta(minutes=minute)
            self.games.append(Result(at, tuple(table), dice.choice(table), dice.random() < 0.1))

    def games_of(self, player):
        return [game for game in self.games if player in game.players]

    def record_of(self, player):
        games = self.games_of(player)
        par = sum(Fraction(game.losers, len(game.players)) for game in games)
        return Record(player, len(games), sum(game.lost(player) for game in games), par)

    def latest_losses(self, players):
        return {p: game.played_at for p in players for game in self.games_of(p) if game.lost(p)}

    def contest(self):
        records = [self.record_of(player) for player in self.players if self.games_of(player)]
        regulars = [record for record in records if record.player not in self.guests]
        guests = [record for record in records if record.player in self.guests]
        return WeekSoFar(regulars, guests, self.rule, self.latest_losses)

    def heir_after(self, count=0, table=(), loser=None):
        more = [Result(MONDAY + timedelta(hours=1 + n), table, loser) for n in range(count)]
        verdicts = verdicts_of(
            self.games + more, CALENDAR, lambda _: self.rule, lambda _: self.guests
        )
        return verdicts[date(2026, 3, 9)].king if verdicts else None

    def nearness(self, player):
        record, qualifying = self.record_of(player), games_to_qualify(self.contest().regulars)
        return (
            player not in self.guests,
            record.losses > 0,
            severity(record, self.rule, qualifying),
            self.latest_losses([player]).get(player, MONDAY),
            -player,
        )


def check_the_heirs_promise(week, heir, table):
    race = week.contest().race_of_heir(heir, table)

    def would_do(count):
        return [p for p in table if p != heir and week.heir_after(count, table, p) != heir]

    wins = race.wins_to_escape
    assert not any(would_do(fewer) for fewer in range(1, wins or 11))
    if wins is None:
        return "no escape"
    assert race.loser == max(would_do(wins), key=week.nearness)
    assert race.passes_to == week.heir_after(wins, table, race.loser)
    assert race.passes_to is not None
    return "passes to the loser" if race.passes_to == race.loser else "passes to a third player"


def check_anothers_promise(week, player, table):
    crowned_after = (n for n in range(1, 11) if week.heir_after(n, table, player) == player)
    losses = week.contest().race_of_other(player, table).losses_from_crown
    assert losses == next(crowned_after, None)
    return "near the crown" if losses else "safe"


def check_every_promise(week):
    heir = week.heir_after()
    for player in set(week.players) - week.guests:
        table = table_of(player, (week.games_of(player) or week.games)[-1].players)
        check = check_the_heirs_promise if player == heir else check_anothers_promise
        yield check(week, player, table)


@pytest.mark.parametrize("rule", BADNESS)
def test_each_promise_comes_true_and_no_fewer_games_would_do(rule):
    weeks = (RandomWeek(seed, rule) for seed in range(80))
    seen = Counter(outcome for week in weeks for outcome in check_every_promise(week))
    assert seen["passes to the loser"] > 40
    assert seen["near the crown"] > 200
    assert seen["passes to a third player"] > 0
