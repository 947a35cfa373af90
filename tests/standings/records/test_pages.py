"""What the player's page, the hall and the seasons have in common."""

from datetime import date, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spoofleague.leagues import cache
from standings.crowns.overrides import name_king
from standings.join.services import join_league
from standings.manage.league_settings import update_league
from standings.seasons.services import add_season
from tests.chromium import faults_of
from tests.crew import Crew
from tests.markup import words

PAGES = ["players/{player}/", "hall/", "players/{player}/honours/", "seasons/", "seasons/{season}/"]
ROUTES = ["players/{player}/record/", "hall/", "hall/reigns/", "seasons/", "seasons/{season}/"]
AWKWARD = ["W" * 40, "<img src=x>&amp;", "مُحَمَّد عبد الرحمن", "Bo"]


def said(client, crew, path):
    return words(client.get(crew.page(path)).text)


def furnish(crew, names):
    season = add_season(crew.league, names[0], date(2025, 1, 1), date(2026, 2, 28), crew.owner)
    add_season(crew.league, names[1], date(2026, 3, 1), date(2026, 5, 31), crew.owner)
    return {"player": crew.id(names[0]), "season": season.pk}


def play_weeks(crew, names, weeks):
    for week in range(weeks):
        at = datetime.fromisoformat("2026-03-10T20:00") - timedelta(weeks=week)
        crew.play(names[: 2 + week % 3], names[week % 5 % 2], at)


def test_the_number_of_queries_does_not_grow_with_the_games_or_the_seasons(clock, crew, member):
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
    for day in range(1, 6):
        add_season(crew.league, f"Day {day}", date(2026, 1, day), date(2026, 2, day), crew.owner)
    assert [queries_for(*visit) for visit in visits[:3]] == few[:3]  # those that show honours


def test_an_id_too_large_for_the_database_is_not_found(crew, member):
    huge = dict.fromkeys(["player", "season"], 10**30)
    for client, address, paths in ((member, crew.page, PAGES), (crew.api, crew.route, ROUTES)):
        for path in paths:
            if "{" in path:
                assert client.get(address(path.format(**huge))).status_code == 404


def test_each_empty_page_says_what_to_do_next(crew, member, owner):
    bo = f"players/{crew.id('Bo')}/"
    assert "Bo has not played yet. Log a game" in said(member, crew, bo)
    assert "No crown, cup or spoon." in said(member, crew, f"{bo}honours/")
    assert "Log a game" in said(member, crew, "hall/")
    assert "Ask an owner" in member.get(crew.page("seasons/")).text
    assert "Name the first one below" in owner.get(crew.page("seasons/")).text


def test_a_hall_with_no_king_yet_says_who_is_next(crew, member):
    crew.play("Ash Bo", "Bo")
    assert "Next for the crown: Bo" in said(member, crew, "hall/")


def test_a_king_who_never_played_is_in_the_hall(clock, crew, member):
    name_king(crew.league, date(2026, 3, 2), crew.id("Bo"), "For not turning up", crew.owner)
    assert "1 crown · 1 king" in said(member, crew, "hall/")
    assert "Bo I By decree 2 Mar 2026" in said(member, crew, f"players/{crew.id('Bo')}/")


def test_a_players_page_puts_its_figures_in_words(clock, crew, member):
    for day in (2, 3, 4):
        crew.play("Ash Bo Cy", "Bo", f"2026-03-0{day}T20:00", out_order=crew.ids("Ash Cy"))
    page = said(member, crew, f"players/{crew.id('Bo')}/")
    assert "Won–lost 0–3 Win rate 0% Crowns 1" in page
    assert "This week Did not play This month 0–3 No. 3 of 3" in page
    assert "Worst run 3 losses in a row Brings bad luck Ash Bo lost 3 of 3 with them" in page
    assert "First to be safe 0 of 3" in page
    assert "at least this bad about once in 27 times." in page


def test_extra_losses_are_shown_only_where_they_decide_the_crown(clock, crew, member):
    crew.play("Ash Bo", "Bo", "2026-03-03T20:00")
    paths = ("hall/", f"players/{crew.id('Bo')}/")
    assert not any("Extra losses" in said(member, crew, path) for path in paths)
    update_league(crew.league, {"crown_rule": "over_par"}, crew.owner)
    assert all("Extra losses" in said(member, crew, path) for path in paths)


def test_the_emblem_offers_a_change_to_the_player_and_to_owners(crew, member, owner):
    bo, cy = (crew.client_as(join_league(crew.league, crew.id(name))) for name in ("Bo", "Cy"))
    path = f"players/{crew.id('Bo')}/"
    offered = ["Change emblem" in said(client, crew, path) for client in (bo, owner, cy, member)]
    assert offered == [True, True, False, False]


@pytest.mark.browser
def test_the_pages_suit_a_small_phone_whatever_the_names(clock, phone):
    crew = Crew(players=[*AWKWARD, "N" * 40])
    ids = furnish(crew, AWKWARD)
    play_weeks(crew, AWKWARD, 14)
    page = phone(crew)
    for path in PAGES:
        assert page.goto(crew.page(path.format(**ids))).ok
        page.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true })")
        assert page.locator("main img").count() == 0
        assert AWKWARD[0 if "honours" in path else 1] in page.inner_text("main")
        assert faults_of(page) == [], path
