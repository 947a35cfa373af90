"""How news reaches an open page: by a stream, which tabs share, or else by polling."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from spoofleague.leagues.services import remove_member
from tests.browser.screens import held_replies, log, the_book_holds
from tests.chromium import wait_for

pytestmark = pytest.mark.browser
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
NOTE_STREAMS = """{
  window.streams = [];
  window.EventSource = class extends EventSource {
    constructor(url) { super(url); streams.push(this); }
  };
}"""


def open_stopped(page, address):
    """With its clock stopped, a page never polls."""
    page.clock.install()
    page.goto(address)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    return page


def latest_game(page):
    return page.locator("ul.games li").first


@pytest.fixture
def asked(site):
    """The paths that reach the site from here on."""
    paths = []
    site.meddle = lambda environ, respond: paths.append(environ["PATH_INFO"]) or respond()
    return paths


def test_over_plain_http_ten_tabs_share_one_stream_and_a_game_still_gets_out(phone, crew, site):
    first = phone(crew, base_url=site.plain_url)
    tabs = [open_stopped(first, crew.page("games/"))]
    for _ in range(8):
        tabs.append(first.context.new_page())
        tabs[-1].goto(crew.page("games/"))
    crew.play("Cy Di", "Di")
    for tab in tabs:
        expect(latest_game(tab)).to_contain_text("Di stuck")
    wait_for(first, lambda: site.streams == 1)

    logger = first.context.new_page()
    first.clock.resume()
    logger.goto(crew.page("log/"))
    log(logger, "Ash Bo", "Bo")
    the_book_holds(logger, crew, "Di", "Bo")
    logger.evaluate(HIDE, True)  # it had the stream, and another takes over
    crew.play("Cy Eve", "Eve")
    for tab in tabs:
        expect(latest_game(tab)).to_contain_text("Eve stuck")


def test_a_hidden_page_holds_no_stream_and_is_marked_until_it_has_caught_up(phone, crew, site):
    page = phone(crew)
    page.goto(crew.page("games/"))
    wait_for(page, lambda: site.streams == 1)
    page.evaluate(HIDE, True)
    wait_for(page, lambda: site.streams == 0)
    crew.play("Ash Bo", "Bo")
    with held_replies(site):
        page.evaluate(HIDE, False)
        expect(page.locator("#age")).to_contain_text("Updating")
        expect(page.locator("#age")).to_be_visible()
    expect(latest_game(page)).to_contain_text("Bo stuck")
    expect(page.locator("#age")).to_be_hidden()
    wait_for(page, lambda: site.streams == 1)


def test_a_page_with_a_stream_asks_for_nothing_and_counts_the_week_down(clock, phone, crew, asked):
    crew.play("Ash Bo", "Bo")
    clock.move_to(crew.league.next_coronation - timedelta(minutes=5, seconds=30))
    page = open_stopped(phone(crew), crew.page())
    expect(page.locator("[data-countdown]")).to_contain_text("0:05:")
    crew.play("Ash Cy", "Cy")
    expect(latest_game(page)).to_contain_text("Cy stuck")
    asked.clear()
    page.clock.run_for(40_000)
    expect(page.locator("[data-countdown]")).to_contain_text("0:04:")
    expect(page.get_by_text("Crowning in")).to_be_visible()
    page.request.get("/healthz")
    assert asked == ["/healthz"]


def test_behind_a_proxy_that_holds_the_stream_back_a_page_polls(phone, crew, site):
    with held_replies(site, lambda environ: environ["PATH_INFO"].endswith("/events/")):
        page = open_stopped(phone(crew), crew.page("games/"))
        crew.play("Ash Bo", "Bo")
        page.clock.run_for(10_000)
        expect(latest_game(page)).to_contain_text("Bo stuck")
        expect(page.locator("#age")).to_be_hidden()


@pytest.mark.parametrize(("luck", "seconds"), [(0, 2), (0.5, 11)])
def test_after_a_restart_each_phone_waits_its_own_time(phone, crew, site, luck, seconds):
    page = phone(crew)
    page.add_init_script(f"Math.random = () => {luck}")
    page.add_init_script(NOTE_STREAMS)
    open_stopped(page, crew.page("games/"))
    wait_for(page, lambda: site.streams == 1)
    site.hang_up()
    wait_for(page, lambda: page.evaluate("streams[0].readyState === EventSource.CLOSED"))
    page.clock.run_for(1000 * seconds - 1)
    assert page.evaluate("streams.length") == 1
    page.clock.run_for(1)
    wait_for(page, lambda: site.streams == 1)


def test_a_page_that_a_full_server_turns_away_comes_back_in_place_of_polling(
    phone, crew, site, asked, monkeypatch
):
    monkeypatch.setattr(site.server.watcher, "most_streams", 0)
    page = phone(crew)
    page.add_init_script("Math.random = () => 0.9")
    page.add_init_script(NOTE_STREAMS)
    open_stopped(page, crew.page("games/"))
    wait_for(page, lambda: page.evaluate("streams[0].readyState === EventSource.CLOSED"))
    crew.play("Ash Bo", "Bo")
    asked.clear()
    page.clock.run_for(40_000)
    page.request.get("/healthz")
    assert asked == ["/healthz"]
    page.clock.run_for(4_000)
    expect(latest_game(page)).to_contain_text("Bo stuck")


def test_a_removed_members_open_page_is_emptied(phone, crew, site):
    crew.play("Ash Bo", "Bo")
    page = open_stopped(phone(crew, crew.member), crew.page("games/"))
    wait_for(page, lambda: site.streams == 1)
    remove_member(crew.member)
    expect(page.locator("#age")).to_contain_text("signed out")
    expect(page.locator("main")).not_to_contain_text("Bo")


def test_news_waits_for_a_finger_to_lift_so_that_the_tap_lands_where_it_was_aimed(phone, crew):
    aimed_at = crew.play("Ash Bo", "Bo")
    page = open_stopped(phone(crew), crew.page("games/"))
    latest_game(page).hover()
    page.mouse.down()
    with page.expect_response(page.url):
        crew.play("Cy Di", "Di")
    page.mouse.up()
    page.wait_for_url(f"**/games/{aimed_at.uuid}/")


def test_a_link_that_news_has_moved_lets_a_tap_pass_and_one_that_stayed_does_not(phone, crew):
    crew.play("Ash Bo", "Bo")
    page = open_stopped(phone(crew, guard=True), crew.page("games/"))
    crew.play("Cy Di", "Di")
    expect(latest_game(page)).to_contain_text("Di stuck")
    settling = page.locator("a[data-settling]")
    expect(settling).to_contain_text(["Di stuck", "Bo stuck"])
    expect(settling).to_have_count(2)
    page.clock.run_for(600)
    expect(settling).to_have_count(0)


def test_news_leaves_the_focus_where_it_was(phone, crew):
    crew.play("Ash Bo", "Bo")
    page = phone(crew)
    page.goto(crew.page("table/"))
    page.get_by_role("link", name="All time").focus()
    crew.play("Cy Di", "Di")
    expect(page.get_by_role("row", name="Di")).to_be_visible()
    expect(page.get_by_role("link", name="All time")).to_be_focused()
