import re
from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from standings.records.career import MOST_POINTS, Career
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
