import threading

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.imports import services
from games.imports.models import SILENCE
from standings.manage.imports import uploads
from standings.tasks import start_imports
from tests.chromium import faults_of, wait_for
from tests.crew import Crew
from tests.games.imports.files import THEIR_RECORDS, sample

pytestmark = pytest.mark.browser


def choose(page, crew, content):
    page.goto(crew.page("import/"))
    file = {"name": "games.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Your file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()


def poll_until(page, heading):
    """Hurry the page's clock from one poll to the next, until it has this heading."""

    def shown():
        page.clock.fast_forward(1000)
        return page.get_by_role("heading", name=heading).is_visible()

    wait_for(page, shown)


def test_an_owner_answers_previews_imports_and_undoes(phone):
    crew, long_name = Crew(players=["Zoe", "Ash"]), "W" * 40
    page = phone(crew)
    rows = f"date,players,loser\n03/04/2026,Zoë/{long_name},Zoë\n05/04/2026,Ash/Bo,{long_name}"
    choose(page, crew, rows.encode())
    page.get_by_label("Which comes first?").select_option("dmy")
    page.get_by_role("button", name="Go on").click()
    page.get_by_label("or somebody new?").select_option(label="The same person as Zoe")
    page.get_by_role("button", name="Go on").click()
    expect(page.get_by_text("Fri 3 April 2026")).to_be_visible()
    assert faults_of(page) == []

    page.get_by_label("Skip the 1 bad row").check()
    page.get_by_role("button", name="Import 1 game").click()
    expect(page.get_by_role("heading", name="Games added")).to_be_visible()
    assert crew.kings() == {"2026-03-30": "Zoe"}

    page.get_by_role("link", name="Undo this import").click()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_role("heading", name="Undone")).to_be_visible()
    assert crew.kings() == {}


@pytest.mark.parametrize("has_javascript", [True, False])
def test_a_long_import_shows_its_progress(phone, monkeypatch, has_javascript):
    crew, seen = Crew(), threading.Event()
    monkeypatch.setattr(uploads, "SMALL_FILE", 0)
    monkeypatch.setattr(services, "GAMES_A_BATCH", 2)
    monkeypatch.setattr(services, "give_way", lambda started: seen.wait(30))
    page = phone(crew) if has_javascript else phone(crew, java_script_enabled=False)
    choose(page, crew, sample("players-and-loser.csv"))
    page.get_by_role("button", name="Import 5 games").click()
    expect(page.get_by_role("progressbar", name="Checking every row")).to_be_visible()
    start_imports()  # as the scheduler does
    expect(page.get_by_role("progressbar", name="2 of 5 games")).to_be_visible()
    assert not has_javascript or faults_of(page) == []
    seen.set()
    expect(page.get_by_role("heading", name="Games added")).to_be_visible()
    assert crew.records(period="all") == THEIR_RECORDS


def test_an_import_that_nothing_takes_up_says_so_and_can_be_tried_again(phone, monkeypatch):
    crew = Crew()
    monkeypatch.setattr(uploads, "SMALL_FILE", 0)
    page = phone(crew)
    page.clock.install()
    choose(page, crew, sample("players-and-loser.csv"))
    page.get_by_role("button", name="Import 5 games").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    crew.league.imports.update(touched_at=timezone.now() - SILENCE)
    poll_until(page, "The import did not start")
    assert faults_of(page) == []
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("progressbar", name="Checking every row")).to_be_visible()
    page.context.set_offline(True)
    poll_until(page, "Can't reach the site")
    page.context.set_offline(False)
    start_imports()
    poll_until(page, "Games added")


def test_a_member_downloads_the_games(phone):
    crew = Crew()
    page = phone(crew, crew.member)
    page.goto(crew.page("export/"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Games (CSV)").click()
    assert download.value.path().read_text("utf-8-sig").startswith("played_at,kind,players")
