"""What the player's page, the hall and the seasons have in common."""

from datetime import date, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spoofleague.leagues import cache
from standings.crowns.overrides import name_king
from standings.seasons.services import add_season
from tests.chromium import faults_of
from tests.crew import Crew
from tests.markup import squeezed

PAGES = ["players/{player}/", "hall/", "hall/?year=2026", "seasons/", "seasons/{season}/"]
ROUTES = ["players/{player}/record/", "hall/", "hall/reigns/", "seasons/", "seasons/{season}/"]
AWKWARD = ["W" * 40, "<img src=x>&amp;", "مُحَمَّد عبد الرحمن", "Bo"]


def furnish(crew, names):
    season = add_season(crew.league, names[0], date(2025, 1, 1), date(2026, 2, 28), crew.owner)
    add_season(crew.league, names[1], date(2026, 3, 1), date(2026, 5, 31), crew.owner)
    return {"player": crew.id(names[0]), "season": season.pk}


def play_weeks(crew, names, weeks):
    for week in range(weeks):
        at = datetime.fromisoformat("2026-03-10T20:00") - timedelta(weeks=week)
        crew.play(names[: 2 + week % 3], names[week % 5 % 2], at)


def test_the_number_of_queries_does_not_grow_with_the_games(clock, crew, member):
    names = ["Ash", "Bo", "Cy", "Di"]
    ids = furnish(crew, names)
    visits = [(member, crew.page(path.format(**ids))) for path in PAGES]
    visits += [(crew.api, crew.route(path.format(**ids))) for path in ROUTES]

    def queries_for(client, path):
        client.get(path)
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    play_weeks(crew, names, 3)
    few = [queries_for(*visit) for visit in visits]
    play_weeks(crew, names, 10)
    assert [queries_for(*visit) for visit in visits] == few


def test_an_id_too_large_for_the_database_is_not_found(crew, member):
    huge = dict.fromkeys(["player", "season"], 10**30)
    for page, route in zip(PAGES, ROUTES, strict=True):
        if "{" in page:
            assert member.get(crew.page(page.format(**huge))).status_code == 404
            assert crew.api.get(crew.route(route.format(**huge))).status_code == 404


def test_each_empty_page_says_what_to_do_next(crew, member, owner):
    assert (
        "Tap Log to add their first game" in member.get(crew.page(f"players/{crew.id('Bo')}/")).text
    )
    assert "Log a game before" in member.get(crew.page("hall/")).text
    assert "Ask an owner" in member.get(crew.page("seasons/")).text
    assert "Name the first one below" in owner.get(crew.page("seasons/")).text


def test_a_king_who_never_played_is_in_the_hall(clock, crew, member):
    name_king(crew.league, date(2026, 3, 2), crew.id("Bo"), "For not turning up", crew.owner)
    assert "1 crown · 1 king" in squeezed(member.get(crew.page("hall/")))
    assert "1 crown, and 1 week as king" in squeezed(
        member.get(crew.page(f"players/{crew.id('Bo')}/"))
    )


def test_a_players_page_puts_its_figures_in_words(clock, crew, member):
    for day in (2, 3, 4):
        crew.play("Ash Bo Cy", "Bo", f"2026-03-0{day}T20:00")
    page = squeezed(member.get(crew.page(f"players/{crew.id('Bo')}/")))
    assert "Lost 3 of 3. Expected losses: 1." in page
    assert "at least this bad about once in 27 times." in page
    assert "Highest +2.0 on 4 Mar 2026, lowest +0.7 on 2 Mar 2026, now +2.0." in page
    assert page.count('class="marked"') == 4


@pytest.mark.browser
def test_the_pages_suit_a_small_phone_whatever_the_names(clock, phone):
    crew = Crew(players=[*AWKWARD, "N" * 40])
    ids = furnish(crew, AWKWARD)
    play_weeks(crew, AWKWARD, 14)
    page = phone(crew)
    for path in ["players/{player}/", "hall/?year=2026", "seasons/", "seasons/{season}/"]:
        assert page.goto(crew.page(path.format(**ids))).ok
        page.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true })")
        assert page.locator("main img").count() == 0
        assert AWKWARD[1] in page.inner_text("main")
        assert faults_of(page) == [], path
