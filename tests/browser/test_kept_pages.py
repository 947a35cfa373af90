"""What the service worker keeps for when there is no signal, and when it lets go of it."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.screens import (
    log,
    log_offline,
    the_book_holds,
    visit,
)
from tests.chromium import wait_for, wait_until_kept

pytestmark = pytest.mark.browser


@pytest.fixture
def page(kept_page):
    return kept_page


@pytest.fixture
def first_release(phone, crew):
    """The same in a new context, so that no other test meets the next release's worker."""
    return visit(phone(crew, service_workers="allow"), crew)


def test_with_no_signal_the_table_opens_marked_with_its_age_and_leads_to_the_log(page, crew):
    crew.play("Ash Bo", "Bo")
    page.goto(crew.page())
    wait_for(
        page, lambda: "0–1" in page.evaluate("caches.match(location.href).then((r) => r.text())")
    )
    page.context.set_offline(True)
    page.clock.set_fixed_time(timezone.now() + timedelta(hours=3))
    page.goto("/?launch")
    expect(page.locator("#age")).to_contain_text("3 h ago")
    expect(page.get_by_role("row", name="Bo")).to_contain_text("0–1")
    page.get_by_role("link", name="Log a game").tap()
    log_offline(page, "Cy Di", "Di")
    page.context.set_offline(False)
    the_book_holds(page, crew, "Bo", "Di")


def test_signing_out_warns_of_unsent_games_and_clears_the_leagues_kept_pages(page, crew, site):
    crew.client_as(crew.owner)  # another device, so that only the game is a reason to ask
    site.meddle = lambda environ, respond: (
        ("503 Busy", [], b"") if environ["REQUEST_METHOD"] == "POST" else respond()
    )
    log(page, "Ash Bo", "Bo")
    expect(page.get_by_text("It will be sent when the signal is back")).to_be_visible()
    page.goto(crew.page("you/"))
    page.get_by_role("link", name="Sign out", exact=True).tap()
    expect(page.get_by_text("games that are not sent yet")).to_be_visible()
    site.meddle = None
    page.evaluate("dispatchEvent(new Event('online'))")
    the_book_holds(page, crew, "Bo")
    expect(page.get_by_text("games that are not sent yet")).to_be_hidden()
    page.get_by_role("button", name="Sign out").tap()
    expect(page.get_by_role("heading", name="Start a league")).to_be_visible()
    page.context.set_offline(True)
    page.goto(crew.page())
    expect(page.get_by_role("heading", name="No signal")).to_be_visible()
    kept = page.evaluate("caches.keys().then((names) => [...names, ...Object.keys(localStorage)])")
    assert not any(crew.slug in name for name in kept)


def test_a_new_release_replaces_the_kept_files(first_release, crew, settings):
    page = first_release
    settings.RELEASE = "next"
    page.evaluate("navigator.serviceWorker.ready.then((worker) => void worker.update())")
    expected = {"static next", f"pages next {crew.slug}"}
    wait_for(page, lambda: set(page.evaluate("caches.keys()")) == expected)
    wait_until_kept(page)


def test_a_release_that_cannot_be_fetched_whole_leaves_the_old_one_working(
    first_release, crew, site, settings
):
    page = first_release
    settings.RELEASE = "next"
    site.meddle = lambda environ, respond: (
        ("503 Away", [], b"") if "HTTP_X_KEEPING" in environ else respond()
    )
    fate = page.evaluate(
        """async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          await new Promise((done) => installing.addEventListener("statechange", done));
          return installing.state;
        }"""
    )
    assert fate == "redundant"
    page.context.set_offline(True)
    page.reload()
    log_offline(page)


def test_the_site_can_be_installed(page):
    session = page.context.new_cdp_session(page)
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    manifest = page.request.get("/manifest.webmanifest").json()
    assert all(page.request.get(icon["src"]).ok for icon in manifest["icons"])
