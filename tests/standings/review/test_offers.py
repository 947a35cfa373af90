from datetime import date, datetime

import pytest
from django.template import Context, Template

from games.book.corrections import void_game
from standings.seasons.services import add_season
from tests.crew import Crew

pytestmark = pytest.mark.postgresql


@pytest.fixture
def crew(clock, db):
    crew = Crew(week_start_hour=6)
    crew.play("Ash Bo", "Bo", "2026-03-03T20:00")
    return crew


def offer(league):
    return Template("{% load reviews %}{% review_offer league %}").render(
        Context({"league": league})
    )


@pytest.mark.parametrize(
    ("now", "heading"),
    [
        ("2026-12-27T05:00Z", None),
        ("2026-12-27T06:00Z", "2026 so far"),
        ("2027-01-01T05:00Z", "2026 so far"),
        ("2027-01-01T06:00Z", "2026 in review"),
        ("2027-01-22T05:00Z", "2026 in review"),
        ("2027-01-22T06:00Z", None),
        ("2027-12-30T12:00Z", None),  # a year with no games
    ],
)
def test_a_year_is_offered_as_it_closes(clock, crew, now, heading):
    clock.move_to(datetime.fromisoformat(now))
    card = offer(crew.league)
    if heading:
        assert heading in card
        assert f'href="{crew.page("review/2026/")}"' in card
        assert len(card) < 300
    else:
        assert card == ""


@pytest.mark.parametrize(("day", "offered"), [(11, False), (12, True), (25, True), (26, False)])
def test_a_season_is_offered_for_two_weeks_after_it_ends(clock, crew, day, offered):
    season = add_season(crew.league, "<Spring>", date(2026, 3, 3), date(2026, 3, 11), None)
    clock.move_to(datetime.fromisoformat(f"2026-03-{day}T12:00Z"))
    card = offer(crew.league)
    assert (crew.page(f"seasons/{season.pk}/review/") in card) == offered
    assert ("&lt;Spring&gt;" in card) == offered


def test_a_season_with_no_games_is_passed_over(crew):
    void_game(crew.league, crew.play("Ash Bo", "Bo", "2026-03-05T20:00").uuid)
    crew.play("Ash Bo", "Bo", "2026-03-10T20:00")
    add_season(crew.league, "Empty", date(2026, 3, 4), date(2026, 3, 9), None)
    assert offer(crew.league) == ""
    add_season(crew.league, "Played", date(2026, 3, 1), date(2026, 3, 3), None)
    assert "Played" in offer(crew.league)


def test_the_home_has_the_offer(clock, crew, member):
    assert "review-offer" not in member.get(crew.page()).text
    clock.move_to(datetime.fromisoformat("2026-12-30T12:00Z"))
    assert "2026 so far" in member.get(crew.page()).text
