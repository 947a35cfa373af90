"""The hall and a player's page stay short, however much there is to tell."""

import random
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.championships.services import enter_result, start_championship
from standings.seasons.services import add_season
from tests.browser.screens import THIRTY
from tests.crew import Crew

pytestmark = pytest.mark.browser


@transaction.atomic
def a_year_old_league(names):
    """The first player has crowns, cups and spoons. The last is never king."""
    crew, dice, now = Crew(players=names, crown_rule="over_par"), random.Random(1), timezone.now()
    for days_ago in range(365, -1, -3):
        table = [*dice.sample(names[1:-1], 2), names[0], names[-1]]
        loser = dice.choice(table[:3])
        order = crew.ids([name for name in table if name != loser])
        crew.play(table, loser, now - timedelta(days_ago, hours=1), out_order=order)
    for quarter in range(4):
        end = crew.league.today - timedelta(1 + 90 * quarter)
        add_season(crew.league, f"Season {quarter}", end - timedelta(89), end, crew.owner)
        night = start_championship(crew.league, f"The Cup {quarter}", crew.ids(names), 4)
        while tables := night.read_draw().to_play:
            night = enter_result(crew.league, night.pk, tables[0].id, sorted(tables[0].players))
    return crew


@pytest.mark.parametrize("size", [5, 30])
def test_the_hall_and_a_players_page_are_under_two_screens_long(clock, phone, size):
    crew = a_year_old_league(THIRTY[:size])
    page = phone(crew, viewport={"width": 390, "height": 844})
    for path, most in {"hall/": 1600, f"players/{crew.id(THIRTY[0])}/": 1400}.items():
        page.goto(crew.page(path))
        assert page.locator(".king-coin").count() >= 3
        assert page.locator(".prize").count() >= 3
        assert page.evaluate("document.documentElement.scrollHeight") <= most, path
