"""A league moves by its pages, from the tests' site to a `serve` with a database of its own."""

import threading

import pytest
from playwright.sync_api import expect

from spoofleague.leagues.models import League
from standings.exports.archive import services
from standings.exports.archive.writer import export_league
from standings.exports.restores import views
from standings.exports.restores.files import LARGEST_FILE
from tests.chromium import faults_of
from tests.furnishing import furnish
from tests.spoofleague.serving.conftest import serve
from tests.threads import before_first_call

pytestmark = pytest.mark.browser
SAME = [
    *(f"table/?period={period}" for period in ("week", "month", "year", "all")),
    *("hall/", "tab/", "games/", "players/", "seasons/", "championships/"),
]


@pytest.fixture(scope="module")
def other_site(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("other")) as site:
        yield site


@pytest.fixture
def file(site, crew, tmp_path):
    crew.play("Ash Bo", "Bo")
    (file := tmp_path / "export (1).json").write_bytes(b"".join(export_league(crew.owner)))
    return file


def choose(page, file):
    page.goto("/")
    page.get_by_text("Restore a league from its file").click()
    page.get_by_label("The league's file").set_input_files(file)


def send(page):
    page.get_by_role("button", name="Restore the league").click()


def shown(page, league_path):
    texts = {}
    for path in SAME:
        assert page.goto(league_path + path).ok
        texts[path] = page.locator("main").inner_text()
    return texts


def test_a_league_with_everything_in_it_moves_between_two_sites(phone, other_site, settings):
    settings.PRIVATE_WEBHOOKS = True
    crew, _ = furnish()
    crew.league.sign_in_requests.all().delete()  # like every way in, these stay behind
    here = phone(crew)
    here.goto(crew.page("manage/"))
    last_copy = here.locator("#copies dd").last
    expect(last_copy).to_have_text("None yet")
    with here.expect_download() as copy:
        here.get_by_role("link", name="Take a copy").click()
    expect(last_copy).not_to_have_text("None yet")

    there = phone(base_url=other_site.url)
    choose(there, copy.value.path())
    send(there)
    expect(there.get_by_role("heading", name="Your league is restored")).to_be_visible()
    expect(there.locator("#recovery-code")).to_be_visible()
    assert faults_of(there) == []
    invitation = there.locator("#link").inner_text()
    league_path = there.get_by_role("link", name="Go to the league").get_attribute("href")
    assert League.hidden_too.count() == 1

    before = shown(here, crew.page())
    assert "soda" in before["tab/"]
    assert "Cy" in before["hall/"]
    assert shown(there, league_path) == before

    friend = phone(base_url=other_site.url)
    friend.goto(invitation.replace(invitation.partition("/join/")[0], other_site.url))
    friend.get_by_role("button", name="Bo").click()
    friend.wait_for_url(f"**{league_path}**")


def test_it_works_with_no_javascript(phone, file):
    page = phone(java_script_enabled=False)
    choose(page, file)
    send(page)
    expect(page.get_by_role("heading", name="Your league is restored")).to_be_visible()


def test_a_wrong_file_and_a_lost_signal_are_told_and_the_next_try_works(phone, file, tmp_path):
    page = phone()
    (sheet := tmp_path / "games.csv").write_text("date,players,loser\n")
    choose(page, sheet)
    send(page)
    expect(page.get_by_role("alert")).to_contain_text("It looks like a CSV")
    assert faults_of(page) == []

    page.get_by_label("The league's file").set_input_files(file)
    page.context.set_offline(True)
    send(page)
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    page.context.set_offline(False)
    send(page)
    expect(page.get_by_role("heading", name="Your league is restored")).to_be_visible()
    assert League.objects.count() == 2


def test_a_file_that_is_too_large_is_never_sent(phone, tmp_path):
    with (huge := tmp_path / "huge.json").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    page, sent = phone(), []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    choose(page, huge)
    expect(page.get_by_role("alert")).to_contain_text("larger than 200 MB")
    send(page)
    page.reload()
    assert sent == []


def test_the_upload_and_then_the_restore_show_their_progress(phone, file, site, monkeypatch):
    arrived, counted = threading.Event(), threading.Event()
    before_first_call(monkeypatch, views, "start_restore", lambda: arrived.wait(60))
    before_first_call(monkeypatch, services, "rebuild_standings", lambda: counted.wait(60))
    page = phone()
    choose(page, file)
    send(page)
    expect(page.get_by_text("Checking the file…")).to_be_visible()
    expect(page.get_by_role("button", name="Restore the league")).to_be_disabled()
    arrived.set()
    expect(page.get_by_role("heading", name="Crowning the kings")).to_be_visible()
    assert faults_of(page) == []
    counted.set()
    expect(page.locator("#recovery-code")).to_be_visible()
