"""Seeded properties, checked against a plain count that shares no code with the product."""

from collections import defaultdict
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from math import ceil

import pytest
import time_machine
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games.carrying import carry_totals
from games.correcting import correct_game, restore_game, void_game
from spoofleague.leagues.models import Carried
from spoofleague.leagues.roster import roster_of
from spoofleague.refusals import Conflict
from standings.administration.guests import correct_guest, make_regular
from standings.administration.league_settings import update_league
from standings.administration.merging import merge_players
from standings.administration.previews import preview_guest, preview_merge, preview_settings
from standings.crowns.deciding import crown_due_weeks
from standings.crowns.overriding import name_king, withdraw_king
from standings.queries import crowned_weeks, table_for, throne_of
from standings.rules.periods import Period
from standings.rules.weeks import week_overlapping
from tests.crew import PLAYERS, Crew
from tests.standings.derived import assert_equals_a_rebuild, rolled_back

RULES = st.sampled_from(["loss_rate", "over_par", "most_losses"])
TIMES = st.integers(0, 60).map(lambda n: datetime(2026, 2, 18, tzinfo=UTC) + timedelta(hours=8 * n))
TABLES = st.lists(st.sampled_from(PLAYERS), min_size=2, max_size=4, unique=True)
GAMES = st.tuples(TABLES, TIMES, st.booleans())
ALWAYS, NEVER = date.min, date.max


def play(crew, table, at, prize):
    result = {"winner" if prize else "loser": table[0]}
    return crew.play(table, at=at, amount_cents=25 * at.hour, **result)


def standings_of(crew):
    periods = [
        {"period": "all"},
        {"period": "month", "date": "2026-02-01"},
        {"date": "2026-02-25"},
        {},
    ]
    tables = [crew.get("standings/", **period)["rows"] for period in periods]
    by_name = [[row | {"player": row["player"]["name"]} for row in rows] for rows in tables]
    crowns = [*crew.get("crowns/")["results"], crew.get("crown/")["heir"]]
    return by_name, [c and (c["week"], c["player"]["name"], c["reason"]) for c in crowns]


@settings(max_examples=20)
@given(st.lists(GAMES, min_size=3, max_size=12), RULES, st.randoms())
def test_the_order_in_which_games_arrive_changes_nothing(clock, db, games, crown_rule, dice):
    seen = []
    for order in (games, dice.sample(games, len(games))):
        with rolled_back():
            crew = Crew(crown_rule=crown_rule)
            for game in order:
                play(crew, *game)
            seen.append(standings_of(crew))
            records = [row.record for row in table_for(crew.league, Period("all")).rows]
            assert sum(record.over_par for record in records) == 0
            assert sum(record.played for record in records) == sum(len(g[0]) for g in games)
    assert seen[0] == seen[1]
    assert all(row["wins"] + row["losses"] == row["played"] for rows in seen[0][0] for row in rows)


def seats_by_player(games):
    seats = defaultdict(list)
    for game in games:
        seated = list(game.seats.all())
        chance = Fraction(sum(seat.lost for seat in seated), len(seated))
        for seat in seated:
            seats[seat.player_id].append((seat.lost, chance, game.played_at.timestamp()))
    return seats


def worst_by_plain_count(games, crown_rule, guests):
    seats = {p: theirs for p, theirs in seats_by_player(games).items() if p not in guests}
    qualify = min(10, ceil(max(map(len, seats.values()), default=0) / 3))

    def badness(player):
        played, losses = len(seats[player]), sum(lost for lost, _, _ in seats[player])
        over = losses - sum(chance for _, chance, _ in seats[player])
        by_rule = {
            "loss_rate": Fraction(losses, max(played, qualify)),
            "over_par": over,
            "most_losses": losses,
        }
        latest = max((at for lost, _, at in seats[player] if lost), default=0)
        return by_rule[crown_rule], over, losses, losses - played, latest, -player

    losers = [player for player in seats if any(lost for lost, _, _ in seats[player])]
    return max(losers, key=badness, default=None)


class RecordBook(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.travel = time_machine.travel(datetime(2026, 3, 11, 12, tzinfo=UTC))
        self.clock = self.travel.start()
        self.undo = rolled_back()
        self.undo.__enter__()
        self.crew = Crew(players=[*PLAYERS, "Gus", "Hal"], keeps_tab=True)
        self.ids = dict(
            zip([*PLAYERS, "Gus", "Hal"], self.crew.ids([*PLAYERS, "Gus", "Hal"]), strict=True)
        )
        self.crew.id = self.ids.get  # a merged player's old id keeps working
        self.games = []
        # What the machine has asked for, kept apart from what the product stores.
        self.regular_from = dict.fromkeys(self.ids.values(), ALWAYS)
        self.carried = dict.fromkeys(self.ids.values(), (0, 0))

    def teardown(self):
        self.undo.__exit__(None, None, None)
        self.travel.stop()

    def current_id(self, name):
        return roster_of(self.crew.league).current_id(self.ids[name])

    def guests_on(self, day):
        return {player for player, first in self.regular_from.items() if day < first}

    def pick(self, index):
        game = self.games[index % len(self.games)]
        game.refresh_from_db()
        return game

    @rule(games=st.lists(GAMES, min_size=1, max_size=3))
    def record(self, games):
        for game in games:
            with suppress(ValidationError):  # two names at the table may be one player by now
                self.games.append(play(self.crew, *game))

    @precondition(lambda self: self.games)
    @rule(index=st.integers(0, 99), to=GAMES)
    def correct(self, index, to):
        game, players = self.pick(index), self.crew.ids(to[0])
        changes = {
            "players": players,
            "played_at": to[1],
            "winner" if to[2] else "loser": players[0],
        }
        with suppress(ValidationError):
            correct_game(self.crew.league, game.uuid, game.revision, changes, None)

    @precondition(lambda self: self.games)
    @rule(index=st.integers(0, 99))
    def void_or_restore(self, index):
        game = self.pick(index)
        (restore_game if game.voided else void_game)(self.crew.league, game.uuid)

    def crowns(self):
        return dict(crowned_weeks(self.crew.league).values_list("start", "king"))

    @contextmanager
    def as_previewed(self, preview, calendar):
        """The preview names exactly the crowns that the change then moves."""
        old = self.crew.league.calendar
        expected = {
            week_overlapping(old, week, calendar)[0]: k for week, k in self.crowns().items()
        }
        for move in preview.moves:
            assert move.before != move.after
            assert expected.pop(move.week, None) == (move.before and move.before.pk)
            expected |= {move.week: move.after.pk} if move.after else {}
        yield
        assert self.crowns() == expected

    def update(self, **changes):
        preview = preview_settings(self.crew.league, changes)
        with self.as_previewed(preview, preview.outcome.calendar):
            update_league(self.crew.league, changes)

    @rule(player=st.sampled_from(PLAYERS), into=st.sampled_from([*PLAYERS, "Gus", "Hal"]))
    def merge(self, player, into):
        league, pair = self.crew.league, (self.ids[player], self.ids[into])
        gone, kept = self.current_id(player), self.current_id(into)
        try:
            preview = preview_merge(league, *pair)
        except (Conflict, ValidationError) as refusal:
            with pytest.raises(type(refusal)):
                merge_players(league, *pair)
        else:
            with self.as_previewed(preview, league.calendar):
                assert merge_players(league, *pair) == preview.outcome[1]
            if gone != kept:
                self.regular_from[kept] = min(self.regular_from[kept], self.regular_from.pop(gone))
                both = zip(self.carried[kept], self.carried.pop(gone), strict=True)
                self.carried[kept] = tuple(map(sum, both))

    @rule(player=st.sampled_from(PLAYERS), guest=st.sampled_from([True, True, False]))
    def correct_who_is_a_guest(self, player, guest):
        league = self.crew.league
        with self.as_previewed(preview_guest(league, self.ids[player], guest), league.calendar):
            correct_guest(league, self.ids[player], guest)
        self.regular_from[self.current_id(player)] = NEVER if guest else ALWAYS

    @precondition(lambda self: NEVER in self.regular_from.values())
    @rule(data=st.data())
    def make_a_guest_a_regular(self, data):
        league, crowns = self.crew.league, self.crowns()
        guests = [player for player, first in self.regular_from.items() if first == NEVER]
        player = guests[data.draw(st.integers(0, len(guests) - 1))]
        make_regular(league, player)
        self.regular_from[player] = league.today
        assert self.crowns() == crowns

    @rule(player=st.sampled_from(PLAYERS), wins=st.integers(0, 40), losses=st.integers(0, 9))
    def carry(self, player, wins, losses):
        carry_totals(self.crew.league, {self.ids[player]: Carried(wins, losses)}, None)
        self.carried[self.current_id(player)] = wins, losses

    @rule()
    def wait_four_days(self):
        self.clock.shift(timedelta(days=4))
        crown_due_weeks(self.crew.league)

    @rule(at=TIMES, player=st.none() | st.sampled_from(PLAYERS))
    def name_or_withdraw(self, at, player):
        league = self.crew.league
        last_day = league.calendar.week_of(at.date()) + timedelta(days=6)
        if not player:
            withdraw_king(league, at.date(), None)
        elif self.current_id(player) in self.guests_on(last_day):
            with pytest.raises(ValidationError, match="a guest is never king"):
                name_king(league, at.date(), self.ids[player], "Spoof-off", None)
        else:
            name_king(league, at.date(), self.ids[player], "Spoof-off", None)

    @rule(crown_rule=RULES, day=st.sampled_from(["monday", "thursday", "friday"]))
    def change_settings(self, crown_rule, day):
        self.update(crown_rule=crown_rule, week_starts_on=day)

    @rule(hour=st.sampled_from([0, 9]), zone=st.sampled_from(["UTC", "America/Chicago"]))
    def move_the_days(self, hour, zone):
        self.update(week_start_hour=hour, time_zone=zone)

    @invariant()
    def all_that_is_derived_equals_a_rebuild(self):
        assert_equals_a_rebuild(self.crew)

    @invariant()
    def every_crown_equals_a_plain_count(self):
        league, by_week = self.crew.league, defaultdict(list)
        for game in league.games.filter(state="live").prefetch_related("seats"):
            by_week[league.calendar.week_at(game.played_at)].append(game)
        weeks = {week.start: week for week in league.weeks.all()}
        worst = {
            start: worst_by_plain_count(
                games,
                (start in weeks and weeks[start].rule) or league.crown_rule,
                self.guests_on(start + timedelta(days=6)),
            )
            for start, games in by_week.items()
        }
        for start, week in weeks.items():
            if week.named_id:
                worst[start] = roster_of(league).current_id(week.named_id)
        heir = throne_of(league).heir
        assert (heir and heir.player.pk) == worst.pop(league.running_week, None)
        assert self.crowns() == {start: king for start, king in worst.items() if king}
        assert not self.guests_on(league.today) & set(self.crowns().values())

    @invariant()
    def all_time_is_the_games_and_what_is_carried(self):
        league = self.crew.league
        seats = seats_by_player(league.games.filter(state="live").prefetch_related("seats"))
        expected = {}
        for player, (wins, losses) in self.carried.items():
            lost = sum(lost for lost, _, _ in seats[player])
            over_par = lost - sum(chance for _, chance, _ in seats[player])
            if played := len(seats[player]) + wins + losses:
                expected[player] = played, lost + losses, over_par
        table, guests = table_for(league, Period("all")), self.guests_on(league.today)
        records = [row.record for row in table.rows] + table.guests
        assert {r.player: (r.played, r.losses, r.over_par) for r in records} == expected
        assert {record.player for record in table.guests} == guests & expected.keys()
        assert sum(record.over_par for record in records) == 0
        busiest = max((expected[p][0] for p in expected.keys() - guests), default=0)
        assert table.qualifying_games == min(10, ceil(busiest / 3))


def test_any_run_of_changes_equals_its_previews_and_a_rebuild(db):
    run_state_machine_as_test(
        RecordBook, settings=settings(max_examples=20, stateful_step_count=25)
    )
