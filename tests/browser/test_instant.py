"""A kept page opens with no waiting, says what it is, and brings itself up to date."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from spoofleague.leagues.services import remove_member
from standings.manage.forget.services import forget_player
from tests.browser.screens import held_replies, log, the_book_holds, visit
from tests.chromium import faults_of, wait_for

pytestmark = pytest.mark.browser
TABS = ["", "table/", "table/?period=all", "log/", "games/", "more/", "referee/", "how-to-play/"]
KEPT = "(address) => caches.match(address).then((kept) => kept?.text() ?? '')"
PLACES = """() => [...document.querySelectorAll("a, button, label")]
  .map((control) => JSON.stringify(control.getBoundingClientRect()))"""


@pytest.fixture
def page(kept_page):
    return kept_page


def is_up_to_date(page):
    expect(page.locator("html[data-kept-at]:not([data-stale])")).to_be_attached()
    expect(page.locator("#age")).to_be_hidden()


def test_every_tab_opens_unanswered_and_marked_and_its_mark_goes_without_moving_anything(
    page, crew, site
):
    for tab in TABS:
        with held_replies(site):
            page.goto(crew.page(tab))
            expect(page.locator("#age")).to_be_visible()
            expect(page.locator("#age")).to_contain_text("Updating")
            before = page.evaluate(PLACES)
        is_up_to_date(page)
        assert page.evaluate(PLACES) == before, tab


def test_the_installed_app_opens_unanswered_and_catches_up_in_one_request(page, crew, site):
    page.goto("/healthz")
    crew.play("Ash Bo", "Bo")
    asked = []
    with held_replies(site, lambda environ: asked.append(environ["PATH_INFO"]) or True):
        page.goto("/?launch")
        expect(page.get_by_text("No games yet")).to_be_visible()
        assert faults_of(page) == []
    expect(page.locator("#heir")).to_have_text("Bo")
    is_up_to_date(page)
    assert sorted(path for path in asked if path != "/service-worker.js") == [
        crew.page(),
        crew.page("events/"),
    ]
    wait_for(page, lambda: "0–1" in page.evaluate(KEPT, crew.page()))


def test_a_kept_page_lists_the_game_that_was_just_logged_until_it_has_it(page, crew, site):
    log(page, "Ash Bo", "Bo")
    expect(page.locator("#heir-news")).to_be_visible()
    with held_replies(site):
        page.get_by_role("link", name="See the crown").tap()
        expect(page.locator("#age")).to_contain_text("Logged here since: Bo is stuck")
    is_up_to_date(page)
    wait_for(page, lambda: "0–1" in page.evaluate(KEPT, crew.page()))
    with held_replies(site):
        page.get_by_role("link", name="Crown", exact=True).tap()
        expect(page.locator("#age")).to_have_text("Updating…")


def test_a_game_that_was_undone_is_not_listed(page, crew, site):
    log(page, "Ash Bo", "Bo")
    expect(page.locator("#heir-news")).to_be_visible()
    page.get_by_role("button", name="Undo").tap()
    the_book_holds(page, crew)
    with held_replies(site):
        page.goto(crew.page())
        expect(page.locator("#age")).to_have_text("Updating…")


def test_after_somebodys_game_only_the_visible_page_is_fetched(page, crew, site):
    page.goto(crew.page("games/"))
    is_up_to_date(page)
    wait_for(page, lambda: site.streams == 1)
    asked = []
    site.meddle = lambda environ, respond: asked.append(environ["PATH_INFO"]) or respond()
    crew.play("Ash Bo", "Bo")
    expect(page.locator("ul.games")).to_contain_text("Bo stuck")
    page.get_by_role("link", name="More").tap()
    is_up_to_date(page)
    crew.api.post(crew.route("players/"), {"name": "Gus"})  # the log page must have him
    page.goto(crew.page("players/"))
    wait_for(page, lambda: "Gus" in page.evaluate(KEPT, crew.page("referee/")))
    assert "Gus" in page.evaluate(KEPT, crew.page("log/"))
    assert {crew.page(), crew.page("table/")}.isdisjoint(asked)


def test_a_kept_home_never_shows_a_finished_weeks_heir(clock, phone, crew, site):
    crew.play("Ash Bo", "Ash", at="2026-03-03T12:00Z")
    crew.play("Ash Bo", "Bo")
    clock.move_to(crew.league.next_coronation - timedelta(minutes=1))
    page = visit(phone(crew, worker=True), crew)
    page.goto("/healthz")
    # The worker has a clock of its own, so its copy is made older instead.
    page.evaluate(
        """async (home) => {
          const cache = await caches.open((await caches.keys()).find((n) => n.startsWith("pages")));
          const kept = await cache.match(home);
          const headers = new Headers(kept.headers);
          headers.set("X-Kept-At", Date.now() - 120_000);
          await cache.put(home, new Response(await kept.text(), { headers }));
        }""",
        crew.page(),
    )
    clock.shift(timedelta(minutes=2))
    page.clock.install(time=page.evaluate("Date.now() / 1000 + 120"))
    with held_replies(site):
        assert "data-week-over" in page.goto(crew.page()).text().split(">")[1]  # before any script
        expect(page.get_by_role("heading", name="The week is over")).to_be_visible()
        for gone in ("#heir", "#race", "#king"):
            expect(page.locator(gone)).to_be_hidden()
        assert faults_of(page) == []
    expect(page.get_by_role("heading", name="Bo I", exact=True)).to_be_visible()
    expect(page.get_by_role("heading", name="The week is over")).to_be_hidden()


def test_the_page_that_answers_a_form_is_fresh_and_has_its_message(page, crew):
    for by in (crew.owner, crew.member):
        copy = crew.play("Ash Bo", "Bo", by=by)
    page.goto(crew.page(f"games/{copy.uuid}/"))
    page.get_by_role("button", name="rematch").tap()
    expect(page.get_by_text("both games count")).to_be_visible()
    expect(page.locator("html[data-kept-at]")).to_have_count(0)
    page.get_by_role("link", name="Crown", exact=True).tap()
    is_up_to_date(page)
    expect(page.get_by_text("both games count")).to_be_hidden()


def test_a_kept_page_from_before_a_change_of_settings_loads_again(page, crew):
    page.goto("/healthz")
    crew.api.patch(crew.route(), {"coins": 5})
    page.goto(crew.page("how-to-play/"), wait_until="commit")
    expect(page.get_by_text("0 to 5 coins")).to_be_visible()
    expect(page.locator("#age")).to_be_hidden()


def test_but_not_under_a_thumb(page, crew, site):
    page.goto("/healthz")
    crew.api.patch(crew.route(), {"keeps_tab": True})
    with held_replies(site):
        page.goto(crew.page("log/"))
        page.get_by_role("checkbox", name="Cy").check()
    expect(page.locator("#age")).to_contain_text("Reload this page")
    expect(page.get_by_role("checkbox", name="Cy")).to_be_checked()
    page.get_by_role("link", name="Reload this page").tap()
    expect(page.locator("#terms")).to_contain_text("amount")


@pytest.mark.parametrize("tab", ["log/", "referee/", "games/"])
def test_a_kept_page_takes_in_a_new_player(page, crew, tab):
    crew.play("Ash Bo", "Bo")
    page.goto("/healthz")
    crew.api.post(crew.route("players/"), {"name": "Gus"})
    page.goto(crew.page(tab))
    is_up_to_date(page)
    expect(page.locator("#chips, select[name=player]")).to_contain_text("Gus")


def test_a_removed_members_kept_pages_go_at_the_first_contact(page, crew):
    page.goto("/healthz")
    remove_member(crew.member)
    page.goto(crew.page("table/"), wait_until="commit")
    expect(page.get_by_role("heading", name="How to get in")).to_be_visible()
    assert not any(crew.slug in name for name in page.evaluate("caches.keys()"))


def test_a_portals_404_takes_no_kept_page_away(page, crew, site):
    site.meddle = lambda environ, respond: ("404 Not Found", [], b"Sign in to our wifi")
    page.goto(crew.page("table/"))
    expect(page.locator("#age")).to_contain_text("No signal")
    assert page.evaluate(KEPT, crew.page("log/"))


def test_a_kept_log_page_takes_in_a_new_name_and_drops_a_player_who_has_gone(page, crew):
    page.goto("/healthz")
    crew.api.patch(crew.route(f"players/{crew.id('Bo')}/"), {"name": "Robert"})
    crew.api.patch(crew.route(f"players/{crew.id('Cy')}/"), {"archived": True})
    page.goto(crew.page("log/"))
    is_up_to_date(page)
    expect(page.locator("#chips .chip")).to_have_text(["Ash", "Robert", "Di", "Eve", "Flo"])


def test_on_a_slow_link_an_old_releases_page_loads_again_only_once(page, crew, site, settings):
    page.goto("/healthz")
    settings.RELEASE = "newer"
    with held_replies(site, lambda environ: "HTTP_X_EDITION" not in environ):
        page.goto(crew.page("how-to-play/"), wait_until="commit")
        expect(page.locator("#age")).to_contain_text("Reload this page")


def test_a_forgotten_name_leaves_every_kept_page_at_the_next_contact(page, crew):
    crew.play("Ash Flo", "Flo")
    page.goto(crew.page("games/"))
    wait_for(page, lambda: "Flo" in page.evaluate(KEPT, crew.page("games/")))
    page.goto("/healthz")
    forget_player(crew.league, crew.id("Flo"), crew.owner)
    page.goto(crew.page("players/"))
    wait_for(page, lambda: "Flo" not in page.evaluate(KEPT, crew.page("games/")))


def test_back_after_signing_out_shows_nothing_of_the_league(page, crew):
    crew.play("Ash Bo", "Bo")
    for tab in ("players/", "games/", "you/sign-out/"):
        page.goto(crew.page(tab))
    page.get_by_role("button", name="Sign out").tap()
    expect(page.get_by_text("You are signed out")).to_be_visible()
    page.context.set_offline(True)
    for _ in range(3):
        page.go_back()
        assert "B Shift" not in page.content()


def test_a_form_renews_the_kept_home(page, crew):
    game = crew.play("Ash Bo", "Bo")
    page.goto(crew.page(f"games/{game.uuid}/edit/"))
    page.locator("#verdicts").get_by_role("radio", name="Ash").tap()
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("heading", name="Ash is stuck")).to_be_visible()
    wait_for(page, lambda: re.search(r"Ash.{0,20}stuck", page.evaluate(KEPT, crew.page()), re.S))


def test_a_confirmation_with_no_signal_names_no_earlier_loser(page, crew):
    log(page, "Ash Bo", "Bo")
    the_book_holds(page, crew, "Bo")
    page.context.set_offline(True)
    page.goto(crew.page("log/"))
    expect(page.locator("#age")).to_have_text("No signal.")
