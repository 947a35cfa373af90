"""A form that was left open saves what its user changed, and nothing else."""

from datetime import date

import pytest
from playwright.sync_api import expect

from games.players.services import update_player
from standings.manage.league_settings import update_league
from standings.seasons.services import add_season, change_season
from tests.crew import Crew

pytestmark = pytest.mark.browser


@pytest.fixture
def crew(site):
    return Crew(no_gloating=True)


@pytest.fixture
def page(phone, crew):
    return phone(crew)


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def test_settings_keep_newer_changes_through_a_refusal(page, crew):
    page.goto(crew.page("settings/"))
    newer = {"crown_rule": "most_losses", "keeps_tab": True, "week_start_hour": 6}
    update_league(crew.league, newer)
    page.get_by_label("Coins each").fill("4")
    page.get_by_label("No gloating").uncheck()
    page.get_by_label("Time zone").fill("Mars")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("unknown")
    page.get_by_label("Time zone").fill("UTC")
    press(page, "Save")
    expected = newer | {"coins": 4, "no_gloating": False}
    assert {field: getattr(crew.league, field) for field in expected} == expected


def test_a_new_week_is_previewed_on_newer_settings_and_back_keeps_the_typing(page, crew):
    page.goto(crew.page("settings/"))
    update_league(crew.league, {"week_starts_on": "friday"})
    page.get_by_label("League name").fill("Nights")
    page.get_by_label("Time zone").fill("Asia/Tokyo")
    press(page, "Save")
    expect(page.get_by_text("Friday at 00:00, Asia/Tokyo")).to_be_visible()
    press(page, "Back")
    expect(page.get_by_label("League name")).to_have_value("Nights")
    assert (crew.league.name, crew.league.time_zone) == ("B Shift", "UTC")
    press(page, "Save")
    press(page, "Change the week")
    saved = crew.league
    assert (saved.name, saved.time_zone, saved.week_starts_on) == ("Nights", "Asia/Tokyo", "friday")


def test_a_players_form_keeps_a_newer_name_and_birthday(page, crew):
    bo = crew.id("Bo")
    update_player(crew.league, bo, {"born": date(1990, 1, 2)}, crew.owner)
    page.goto(crew.page(f"players/{bo}/edit/"))
    update_player(crew.league, bo, {"name": "Rob", "born": date(1990, 2, 1)}, crew.owner)
    page.get_by_label("Grade").fill("3")
    press(page, "Save")
    saved = crew.league.players.get(pk=bo)
    assert (saved.name, saved.born, saved.grade) == ("Rob", date(1990, 2, 1), 3)


def test_a_seasons_form_keeps_a_newer_last_day(page, crew):
    season = add_season(crew.league, "Cup", date(2026, 1, 1), date(2026, 2, 1), None)
    page.goto(crew.page(f"seasons/{season.pk}/"))
    change_season(crew.league, season.pk, {"end": date(2026, 3, 1)}, None)
    page.get_by_text("Change this season").click()
    page.get_by_label("Name").fill("Winter Cup")
    press(page, "Save")
    season.refresh_from_db()
    assert (season.name, season.end) == ("Winter Cup", date(2026, 3, 1))


def test_a_form_that_cannot_be_sent_keeps_what_was_typed(phone, crew, site):
    game = crew.play("Ash Bo", "Bo")
    page = phone(crew, base_url=site.plain_url)
    unsent = page.get_by_text("The site could not be reached")
    page.goto(crew.page(f"games/{game.uuid}/edit/"))
    page.get_by_label("newcomer").fill("Gus")
    page.get_by_role("button", name="Add").tap()
    page.context.set_offline(True)
    page.get_by_role("button", name="Save").tap()
    expect(unsent).to_be_in_viewport()
    page.context.set_offline(False)
    page.route(page.url, lambda route: route.abort(), times=1)  # the signal goes on the way
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        page.get_by_role("button", name="Save").tap()
    expect(unsent).to_be_in_viewport()
    press(page, "Save")
    expect(page.get_by_text("Corrected.")).to_be_visible()
    assert set(crew.records()) == {"Ash", "Bo", "Gus"}

    page.goto(crew.page("players/"))
    page.get_by_label("Name").fill("Hal")
    page.context.set_offline(True)
    page.get_by_role("button", name="Add a player").tap()
    expect(unsent).to_be_in_viewport()
    page.context.set_offline(False)
    press(page, "Add a player")
    expect(page.get_by_text("Hal is in.")).to_be_visible()


def test_the_first_tap_counts_after_the_phone_is_turned(phone, crew):
    page = phone(crew, guard=True)
    page.goto(crew.page("players/"))
    page.get_by_label("Name").fill("Hal")
    page.set_viewport_size({"width": 844, "height": 390})
    expect(page.locator("[data-settling]")).to_have_count(0)
    page.get_by_role("button", name="Add a player").tap()
    expect(page.get_by_text("Hal is in.")).to_be_visible()
