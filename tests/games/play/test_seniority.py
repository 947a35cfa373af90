from datetime import date
from types import SimpleNamespace

from games.play.seniority import age_order


def order(*players):
    return age_order(
        SimpleNamespace(pk=number, grade=grade, born=born)
        for number, (grade, born) in enumerate(players, start=1)
    )


def test_the_eldest_is_first_and_twins_share_a_place():
    twins = (None, date(1990, 5, 1))
    assert order(twins, (None, date(1970, 1, 1)), twins) == {2: 1, 1: 2, 3: 2}


def test_a_player_with_no_date_has_no_place():
    assert order((3, None), (3, date(1990, 5, 1))) == {2: 1}


def test_nothing_is_told_about_ages_across_grades():
    assert order((1, date(1960, 1, 1)), (0, date(2000, 1, 1)), (None, date(1980, 1, 1))) == {
        1: 1,
        2: 1,
        3: 1,
    }
