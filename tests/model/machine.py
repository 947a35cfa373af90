"""The site and the naive league side by side, under one clock. Each step changes both."""

from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import time_machine
from django.db import connection
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from spoofleague.leagues import cache
from tests.model import choices, comparing
from tests.model.choices import one_of, pick
from tests.model.naive_league import League, Player
from tests.model.naive_rules import WEEK, Calendar, Game
from tests.model.site import Site
from tests.standings.derived import assert_equals_a_rebuild, rolled_back

SECOND = timedelta(seconds=1)
reached = Counter()


def count(meeting, happened=True):
    reached[meeting] += bool(happened)


def time_of(said):
    return datetime.fromisoformat(said["played_at"]).astimezone(UTC)


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.cleanup.enter_context(rolled_back())
        connection.atomic_blocks[-1]._from_testcase = True  # so that pages are cached inside it
        cache.clear()
        self.changes_compared = self.changes_rebuilt = 0

    def teardown(self):
        self.cleanup.close()

    def create_league(self, now, calendar, rule):
        count("leagues")
        self.clock = self.cleanup.enter_context(time_machine.travel(now, tick=False))
        self.site = Site(choices.NAMES, crown_rule=rule, **calendar)
        self.league = League(now, Calendar(**calendar), rule)
        self.league.players = {p["id"]: Player(p["name"]) for p in self.site.get_all("players/")}

    @invariant()
    def the_site_agrees(self):
        league = self.league
        league.keep_rules()
        count("steps")
        if self.changes_compared == self.site.changes:
            return
        self.changes_compared = self.site.changes
        comparing.compare_crowns(self.site, league)
        comparing.compare_leaderboards(self.site, league)
        comparing.compare_races(self.site, league)
        comparing.compare_tab(self.site, league)
        comparing.compare_players(self.site, league)
        comparing.compare_games(self.site, league)

        count("comparisons")
        boards = [league.week(week) for week in [*league.finished_weeks(), league.running_week]]
        count("comparisons with a tied crown", any(b.is_tied_for_worst() for b in boards))
        count("comparisons with an old kept rule", {*league.kept_rules.values()} - {league.rule})
        count("comparisons with a named king", league.named)
        count("comparisons with a copied king", league.copied)
        beaten = any(league.week(week).worst() for week in league.copied)
        count("comparisons with a copied king whom games have beaten", beaten)
        count("comparisons with a guest who played", any(b.guests & {*b.records} for b in boards))
        count("comparisons with a debt", league.debts())
        count("comparisons with a plain copy", league.plain_copies())

    # From a choice to what it means in this league

    def instant(self, when):
        league = self.league
        match when:
            case "hours ago", hours:
                at = league.now - timedelta(hours=hours)
            case "seconds into this week", seconds:
                at = league.calendar.start_of(league.running_week) + seconds * SECOND
            case "at the time of game", place:
                at = pick(league.games, place).at if league.games else league.now
        return min(at, league.now).replace(microsecond=0)

    def game(self, seats, prize, when):
        free = list(self.league.players)
        table = [free.pop(seat % len(free)) for seat in seats[: len(free)]]
        return Game(frozenset(table), table[0], self.instant(when), prize)

    # The clock

    def move_clock(self, to):
        self.site.note_change(f"the clock: {to}")
        week = self.league.running_week
        self.clock.move_to(to)
        self.league.now = to
        self.league.keep_rules()
        count("weeks ended", self.league.running_week != week)

    @rule(time=choices.WAIT, nobody_looks=st.booleans())
    def wait(self, time, nobody_looks):
        """If nobody looks, the next write is the first that the site hears of a week's end."""
        self.move_clock(self.league.now + time)
        if nobody_looks:
            self.changes_compared = self.site.changes

    @rule(seconds_past=one_of(0, -1, 3600))
    def wait_for_the_weeks_end(self, seconds_past):
        end = self.league.calendar.start_of(self.league.running_week + WEEK)
        self.move_clock(max(self.league.now, end + seconds_past * SECOND))

    @rule()
    def rebuild(self):
        """This covers the stored figures that no comparison reads, such as a player's form."""
        if self.changes_rebuilt < self.site.changes:
            self.changes_rebuilt = self.site.changes
            self.site.get("crown/")  # which settles any week that has ended
            assert_equals_a_rebuild(self.site.crew)
