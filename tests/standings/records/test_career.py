import re
from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from standings.records.career import MOST_POINTS, Career, Point
from standings.records.charts import TimeAxis, par_chart
from standings.records.reigns import Reign
from standings.rules.tallies import PAR_UNIT

FIRST = date(2020, 1, 1)


def career_of(days):
    """Duels, a string of them for each day."""
    return Career(
        [
            (FIRST.toordinal() + n, marks, (marks.count("L") - marks.count("W")) * PAR_UNIT // 2)
            for n, marks in enumerate(days)
        ]
    )


@given(st.lists(st.text("WL", min_size=1, max_size=5), min_size=1, max_size=12))
def test_streaks_are_the_runs_that_a_pattern_finds(days):
    career, marks = career_of(days), "".join(days)
    dates = [FIRST + timedelta(n) for n, day in enumerate(days) for _ in day]

    def told(run):
        return run and (run[0][0] == "L", len(run[0]), dates[run.start()], dates[run.end() - 1])

    def figures(streak):
        return streak and (streak.lost, streak.games, streak.start, streak.end)

    assert figures(career.present_streak) == told(re.search("W+$|L+$", marks))
    for mark, streak in ("W", career.longest_winning_streak), ("L", career.longest_losing_streak):
        longest = max(re.finditer(f"{mark}+", marks), key=lambda run: len(run[0]), default=None)
        assert figures(streak) == told(longest)


def test_a_long_course_is_thinned_but_keeps_its_high_its_low_and_its_ends():
    course = career_of(["L"] * 1002 + ["W"] * 1501 + ["L"] * 7).over_par_through_time()
    figures = [point.over_par for point in course]
    assert len(course) <= MOST_POINTS
    assert (figures[0], max(figures), min(figures), figures[-1]) == (0.5, 501, -249.5, -246)


def test_the_chart_draws_over_par_upwards_from_par():
    chart = par_chart([Point(FIRST, 3), Point(FIRST + timedelta(3), -1)])
    assert chart.line == "0,75 25,0 100,100"
    assert [level.label for level in chart.levels] == ["−1", "0", "+1", "+2", "+3"]


@given(st.dates(date(1950, 1, 1), date(2030, 1, 1)), st.integers(0, 30) | st.integers(0, 30_000))
def test_a_time_axis_has_a_few_labels_at_any_length(start, days):
    ticks = TimeAxis(start, start + timedelta(days)).ticks
    assert 1 <= len(ticks) <= 4
    assert all(0 <= tick.at <= 86 for tick in ticks)


def test_one_week_in_seventy_years_is_still_drawn():
    reign = Reign(king=1, week=date(2019, 12, 16), crowns=1, weeks=1, reigning=True)
    assert TimeAxis(date(1950, 1, 1), reign.until).lane([reign]) == "M99.6 0h0.40v1H99.6z"
