import pytest
from playwright.sync_api import expect

from standings.manage.league_settings import update_league
from tests.chromium import faults_of
from tests.crew import Crew

pytestmark = pytest.mark.browser
LONG = "W" * 40


def test_one_tap_ticks_off_and_one_undoes_it_on_pages_that_everybody_can_use(phone):
    crew = Crew(players=["Ash", "Bo", LONG])
    crew.play(["Ash", LONG], LONG, stake="x" * 200, amount_cents=99_999_999)
    crew.play(["Ash", "Bo", LONG], "Bo", stake="soda run")
    page = phone(crew)
    page.goto(crew.page("tab/"))
    assert faults_of(page) == []

    update_league(crew.league, {"keeps_tab": True})
    page.reload()
    debt = page.get_by_role("listitem").filter(has_text="Bo owes: soda run")
    debt.get_by_role("button", name="Mark paid").tap()
    expect(page.get_by_role("status")).to_contain_text("Marked paid: Bo owed: soda run")
    expect(debt).to_have_count(0)
    assert faults_of(page) == []
    page.get_by_role("button", name="Undo").tap()
    expect(debt).to_have_count(1)

    page.get_by_role("link", name="Clear the tab").tap()
    expect(page.get_by_role("heading", name="Clear the tab?")).to_be_visible()
    assert faults_of(page) == []
    page.get_by_role("button", name="Mark all paid").tap()
    expect(page.get_by_role("heading", name="No debts")).to_be_visible()
