import json
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spoofleague.leagues.calendar import Calendar

CASES = json.loads((Path(__file__).parents[2] / "cases/weeks.json").read_text())
ODD_ZONES = [
    "Europe/London",
    "Australia/Lord_Howe",
    "Pacific/Chatham",
    "America/Havana",
    "Antarctica/Troll",
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_game_falls_in_its_week(case):
    calendar, moment = Calendar(**case["league"]), datetime.fromisoformat(case["played_at"])
    week = calendar.week_at(moment)
    assert week.isoformat() == case["week"]
    assert calendar.start_of(week) <= moment < calendar.end_of_week(week)


@pytest.mark.parametrize(
    ("local", "utc"),
    [("2026-11-01T01:30", "2026-11-01T05:30Z"), ("2026-03-08T02:30", "2026-03-08T07:30Z")],
)
def test_a_repeated_time_is_the_first_and_a_skipped_one_moves_forward(local, utc):
    moment = Calendar("America/New_York").localise(datetime.fromisoformat(local))
    assert moment == datetime.fromisoformat(utc)


def test_a_day_whose_hour_falls_inside_a_jump_starts_at_the_jump():
    calendar = Calendar("Antarctica/Troll", "sunday", 2)  # 01:00 becomes 03:00
    assert calendar.start_of(date(2026, 3, 29)) == datetime(2026, 3, 29, 1, tzinfo=UTC)


@given(st.sampled_from(ODD_ZONES), st.integers(0, 23), st.dates(date(2020, 1, 1), date(2030, 1, 1)))
def test_a_day_starts_at_its_first_instant(zone, hour, day):
    calendar = Calendar(zone, week_start_hour=hour)
    start = calendar.start_of(day)
    assert calendar.day_of(start) == day > calendar.day_of(start - timedelta(microseconds=1))
