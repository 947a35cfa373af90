"""Seeded properties, checked against a plain count that shares no code with the product."""

from collections import defaultdict
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from io import StringIO
from math import ceil

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games.correcting import correct_game, restore_game, void_game
from spoofleague.leagues.roster import roster_of
from spoofleague.refusals import Conflict
from standings.administration.league_settings import update_league
from standings.administration.merging import merge_players
from standings.crowns.overriding import name_king, withdraw_king
from standings.models import Tally
from standings.queries import table_for
from standings.rules.periods import Period
from tests.crew import PLAYERS, Crew

RULES = st.sampled_from(["loss_rate", "over_par", "most_losses"])
TIMES = st.integers(0, 60).map(lambda n: datetime(2026, 2, 18, tzinfo=UTC) + timedelta(hours=8 * n))
TABLES = st.lists(st.sampled_from(PLAYERS), min_size=2, max_size=4, unique=True)
GAMES = st.tuples(TABLES, TIMES, st.booleans())


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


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


def worst_by_plain_count(games, crown_rule):
    seats = defaultdict(list)
    for game in games:
        seated = list(game.seats.all())
        chance = Fraction(sum(seat.lost for seat in seated), len(seated))
        for seat in seated:
            seats[seat.player_id].append((seat.lost, chance, game.played_at.timestamp()))
    qualify = min(10, ceil(max(map(len, seats.values())) / 3))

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

    return max(seats, key=badness)


class RecordBook(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.undo = rolled_back()
        self.undo.__enter__()
        self.crew = Crew(players=[*PLAYERS, "Gus", "Hal"], keeps_tab=True)
        self.ids = dict(
            zip([*PLAYERS, "Gus", "Hal"], self.crew.ids([*PLAYERS, "Gus", "Hal"]), strict=True)
        )
        self.crew.id = self.ids.get  # a merged player's old id keeps working
        self.games = []

    def teardown(self):
        self.undo.__exit__(None, None, None)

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

    @rule(player=st.sampled_from(PLAYERS), into=st.sampled_from([*PLAYERS, "Gus", "Hal"]))
    def merge(self, player, into):
        with suppress(Conflict, ValidationError):
            merge_players(self.crew.league, self.ids[player], self.ids[into])

    @rule(at=TIMES, player=st.none() | st.sampled_from(PLAYERS))
    def name_or_withdraw(self, at, player):
        if player:
            name_king(self.crew.league, at.date(), self.ids[player], "Spoof-off", None)
        else:
            withdraw_king(self.crew.league, at.date(), None)

    @rule(crown_rule=RULES, day=st.sampled_from(["monday", "thursday", "friday"]))
    def change_settings(self, crown_rule, day):
        update_league(self.crew.league, {"crown_rule": crown_rule, "week_starts_on": day})

    @rule(hour=st.sampled_from([0, 9]), zone=st.sampled_from(["UTC", "America/Chicago"]))
    def move_the_days(self, hour, zone):
        update_league(self.crew.league, {"week_start_hour": hour, "time_zone": zone})

    def derived(self):
        league = self.crew.league
        tallies = Tally.objects.filter(league=league).exclude(played=0, losses=0, par=0, balance=0)
        weeks = league.weeks.order_by("start").values_list("start", "king", "rule", "verdict")
        figures = ("played", "losses", "par", "balance", "form")
        slices = set(tallies.values_list("player", "facet", "key", *figures))
        return slices, list(weeks), league.king_id

    @invariant()
    def all_that_is_derived_equals_a_rebuild(self):
        kept = self.derived()
        with rolled_back():
            call_command("rebuild_standings", self.crew.slug, stdout=StringIO())
            assert self.derived() == kept

    @invariant()
    def every_crown_equals_a_plain_count(self):
        league, by_week = self.crew.league, defaultdict(list)
        for game in league.games.filter(state="live").prefetch_related("seats"):
            by_week[league.calendar.week_at(game.played_at)].append(game)
        weeks = {week.start: week for week in league.weeks.all()}
        expected = {
            start: worst_by_plain_count(games, weeks[start].rule)
            for start, games in by_week.items()
            if start < league.running_week
        }
        for start, week in weeks.items():
            if week.named_id and start < league.running_week:
                expected[start] = roster_of(league).current_id(week.named_id)
        assert {start: week.king_id for start, week in weeks.items() if week.king_id} == expected


def test_after_any_run_of_changes_the_standings_equal_a_rebuild(clock, db):
    run_state_machine_as_test(
        RecordBook, settings=settings(max_examples=20, stateful_step_count=20)
    )
