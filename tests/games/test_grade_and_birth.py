"""Only military order has a use for a grade and a date of birth."""

from datetime import date

import pytest

from games.players import update_player
from spoofleague.leagues.membership import join_league
from standings.administration.league_settings import update_league

BORN = date(1990, 4, 1)


@pytest.fixture
def page(crew):
    """Bo's form in a league of pub order, where an owner once entered both."""
    update_player(crew.league, crew.id("Bo"), {"grade": 3, "born": BORN}, crew.owner)
    update_league(crew.league, {"calling_order": "pub"})
    return crew.page(f"players/{crew.id('Bo')}/edit/")


def stored(crew):
    return crew.league.players.values_list("name", "grade", "born").get(grade__isnull=False)


def test_they_show_only_under_military_order(crew, owner, page):
    bo = crew.client_as(join_league(crew.league, crew.id("Bo")))

    def shown():
        form, you = owner.get(page).text, bo.get(crew.page("you/")).text
        return ['name="grade"' in form, "1990" in form, "date of birth" in you, "Erase" in form]

    assert shown() == [False, False, False, True]
    assert "birth" not in owner.get(crew.page(f"players/{crew.id('Cy')}/edit/")).text
    update_league(crew.league, {"calling_order": "military"})
    assert shown() == [True, True, True, False]


@pytest.mark.parametrize("order_by_now", ["pub", "military"])
def test_saving_a_form_without_them_keeps_them(crew, owner, page, order_by_now):
    update_league(crew.league, {"calling_order": order_by_now})
    assert owner.post(page, {"name": "Rob"}).status_code == 302
    assert stored(crew) == ("Rob", 3, BORN)


@pytest.mark.parametrize("order_by_now", ["pub", "military"])
def test_a_date_of_birth_can_still_be_erased(crew, owner, page, order_by_now):
    update_league(crew.league, {"calling_order": order_by_now})
    for _ in range(2):
        assert owner.post(page, {"name": "Bo", "erase_born": "on"}).status_code == 302
    assert stored(crew) == ("Bo", 3, None)


def test_somebody_who_may_not_see_the_date_cannot_erase_it(crew, page):
    bo = crew.client_as(join_league(crew.league, crew.id("Bo")))
    assert "birth" not in bo.get(page).text
    bo.post(page, {"name": "Bo", "erase_born": "on"})
    assert stored(crew) == ("Bo", 3, BORN)
