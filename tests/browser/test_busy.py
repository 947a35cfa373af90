import pytest
from playwright.sync_api import expect

from tests.chromium import faults_of
from tests.crew import Crew

pytestmark = pytest.mark.browser


def unanswered(phone, path):
    """An owner's page whose form gets a 204, which leaves it standing as a slow answer does."""
    crew = Crew()
    page = phone(crew)
    page.goto(crew.page(path))
    page.route(page.url, lambda route: route.fulfill(status=204))
    return page


def test_a_slow_preview_says_that_the_file_is_being_checked(phone):
    page = unanswered(phone, "import/")
    bar = page.get_by_role("progressbar", name="Checking every row")
    file = {"name": "games.csv", "mimeType": "text/csv", "buffer": b"date,players,loser"}
    page.get_by_label("Your file").set_input_files(file)
    expect(bar).to_be_hidden()
    page.get_by_role("button", name="Preview").click()
    expect(bar).to_be_in_viewport()
    assert faults_of(page) == []


def test_the_notice_is_gone_from_a_page_that_was_left(phone):
    page = unanswered(phone, "settings/")
    bar = page.get_by_role("progressbar", name="Going through the games")
    page.get_by_role("button", name="Save").click()
    expect(bar).to_be_in_viewport()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    expect(bar).to_be_hidden()
