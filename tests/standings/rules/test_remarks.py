import pytest

from standings.rules.remarks import RecentForm, Remark, best_remark


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ("L", None),
        ("WLL", None),
        ("WLLL", ("losing_streak", 3)),
        ("L" + "W" * 6 + "L", None),
        ("L" + "W" * 13 + "L", ("first_loss", 14)),
        ("WLLLLW", ("first_win", 5)),
        ("L" + "W" * 10, ("winning_streak", 10)),
        ("L" + "W" * 11, None),
        ("WL" * 48 + "WLLL", ("milestone", 100)),
    ],
)
def test_what_is_worth_saying_of_a_whole_career(marks, expected):
    remark = best_remark([RecentForm(1, len(marks), marks)])
    assert (remark and (remark.kind, remark.games)) == expected


def test_a_streak_whose_start_is_out_of_sight_is_not_given_a_length():
    assert best_remark([RecentForm(1, 40, "LLLL"), RecentForm(2, 40, "W" * 10)]) is None


def test_of_several_the_most_remarkable_is_chosen():
    forms = [RecentForm(1, 10, "W" * 10), RecentForm(2, 3, "LLL"), RecentForm(3, 5, "WLLLL")]
    assert best_remark(forms) == Remark("losing_streak", 3, 4)
