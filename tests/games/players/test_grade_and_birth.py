"""Only military order has a use for a grade and a date of birth, and only owners see the date."""

from datetime import date
from io import BytesIO
from zipfile import ZipFile

import pytest
from rest_framework.test import APIClient

from games.players.services import update_player
from spoofleague.leagues.keys import make_token
from standings.join.services import claim_name, join_league
from standings.manage.league_settings import update_league
from tests.furnishing import body_of, furnish, readable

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
    def shown():
        form = owner.get(page).text
        return ['name="grade"' in form, "1990" in form, "Erase" in form]

    assert shown() == [False, False, True]
    assert "birth" not in owner.get(crew.page(f"players/{crew.id('Cy')}/edit/")).text
    update_league(crew.league, {"calling_order": "military"})
    assert shown() == [True, True, False]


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


def test_a_member_can_send_back_what_they_read_but_no_date_right_or_wrong(crew, page):
    update_league(crew.league, {"calling_order": "military"})
    bo = join_league(crew.league, crew.id("Bo"))
    api, browser, route = (
        crew.api_as(bo),
        crew.client_as(bo),
        crew.route(f"players/{crew.id('Bo')}/"),
    )
    read = api.get(route).json()
    assert api.patch(route, read | {"name": "Rob"}).json() == read | {"name": "Rob", "born": None}
    assert "birth" not in browser.get(page).text
    assert browser.post(page, {"name": "Rob", "grade": "3", "born": ""}).status_code == 302
    for born in ("1990-04-01", "1991-05-02"):
        replies = [
            api.patch(route, {"name": "Bert", "born": born}),
            api.post(crew.route("players/"), {"name": "Gus", "born": born}),
            browser.post(page, {"name": "Bert", "born": born}),
        ]
        assert [reply.status_code for reply in replies] == [403, 403, 403]
    assert stored(crew) == ("Rob", 3, BORN)
    assert api.post(crew.route("players/"), {"name": "Gus", "born": None}).status_code == 201


def test_an_owner_enters_a_date_that_is_not_in_the_future_and_clears_it(crew):
    route = crew.route(f"players/{crew.id('Bo')}/")
    assert crew.api.patch(route, {"born": "2999-01-01"}).status_code == 400
    for born in ("1980-05-17", None):
        assert crew.api.patch(route, {"born": born}).json()["born"] == born


def test_no_page_route_or_export_shows_a_date_to_its_own_player_or_a_read_only_token(
    clock, db, settings
):
    settings.PRIVATE_WEBHOOKS, settings.RATE_LIMITS = True, False
    crew, ids = furnish()
    update_player(crew.league, ids["player_id"], {"born": date(1937, 4, 1)}, crew.owner)
    claim_name(crew.member, ids["player_id"])
    secret = make_token(crew.owner, "Wall", read_only=True)[1]
    reader = APIClient(HTTP_AUTHORIZATION=f"Bearer {secret}")

    def shows_it(visitor, path):
        body = body_of(visitor.get(path))
        if body.startswith(b"PK"):
            with ZipFile(BytesIO(body)) as workbook:
                body = b"".join(map(workbook.read, workbook.namelist()))
        return any(form in body for form in (b"1937-04", b"Apr 1937", b"April 1937", b"1, 1937"))

    member = crew.client_as(crew.member)
    paths = [path for path in readable(ids) if crew.slug in path and ".png" not in path]
    routes = [path for path in paths if path.startswith(crew.route())]
    assert [path for path in paths if shows_it(member, path)] == []
    assert [path for path in routes if shows_it(reader, path)] == []
    assert reader.get(crew.route("export.json")).status_code == 403
    assert all(shows_it(crew.api, crew.route(path)) for path in ("players/", "export.json"))
