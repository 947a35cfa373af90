from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from spoofleague.web import heavy
from tests.browser.screens import held_replies
from tests.chromium import wait_for
from tests.crew import Crew

pytestmark = pytest.mark.browser
LONG_NAME = "W" * 40
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15"
# `shared` is what WhatsApp gets: on an iPhone, no picture that comes with a text. A tap opens the
# sheet once, and only until `tapped` is cleared, as time would clear it.
SHARE_SHEET = """
window.shared = [];
addEventListener("click", () => { window.tapped = true; }, true);
navigator.canShare = () => true;
navigator.share = async ({ files: [file] = [], text }) => {
  if (window.refuse) throw new DOMException("", window.refuse);
  if (!window.tapped) throw new DOMException("", "NotAllowedError");
  window.tapped = false;
  if (text && navigator.userAgent.includes("iPhone")) file = undefined;
  window.shared.push({ name: file?.name, type: file?.type, size: file?.size, text });
};"""


@pytest.fixture
def crew(site):
    crew = Crew(players=["Ash", LONG_NAME])
    for days_ago in (7, 0):
        crew.play(["Ash", LONG_NAME], loser=LONG_NAME, at=timezone.now() - timedelta(days_ago))
    return crew


def pasted(page):
    page.evaluate("document.body.prepend(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+v")
    return page.locator("textarea").input_value()


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the picture").tap()
    return Path(download.value.path()).read_bytes()


def test_plain_http_copies_the_text_and_the_invitation_and_saves_the_picture(phone, crew, site):
    page = phone(crew, crew.member, base_url=site.plain_url)
    page.goto(crew.page(f"days/{crew.league.today}/"))
    page.get_by_role("link", name="Share the results").tap()
    expect(page.get_by_role("link", name="Send the text in WhatsApp")).to_be_visible()
    assert saved(page).startswith(b"\x89PNG")
    page.get_by_role("button", name="Copy the text").tap()
    expect(page.locator("#share-status")).to_contain_text("Copied")
    assert pasted(page) == page.locator("#message").text_content()

    page.goto(crew.page("invite/"))
    page.get_by_role("button", name="Copy the link").tap()
    expect(page.locator("#share-status")).to_contain_text("Copied")
    assert pasted(page).endswith(f"/join/{crew.league.invite_code}/")


def test_the_share_sheet_gets_what_the_page_shows_and_a_refusal_leaves_other_ways(phone, crew):
    page = phone(crew, crew.member)
    page.add_init_script(SHARE_SHEET)
    page.goto(crew.page("table/share/?period=all"))
    share = page.get_by_role("button", name="Share")
    share.tap()
    crew.play(["Ash", LONG_NAME], loser="Ash")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#message")).to_contain_text("won 2 · lost 1")
    share.tap()
    before, after = page.evaluate("window.shared")
    assert before["type"] == "image/png"
    assert before["size"] != after["size"] == len(saved(page))
    assert after["text"] == page.locator("#message").text_content()

    page.evaluate("window.refuse = 'NotAllowedError'")
    share.tap()
    expect(page.locator("#share-status")).to_contain_text("could not share")
    expect(page.get_by_role("link", name="Send the text in WhatsApp")).to_be_visible()


def test_an_iphones_app_shares_the_picture_and_the_text_apart_and_downloads_nothing(
    phone, crew, site, monkeypatch
):
    def shared():
        wait_for(page, lambda: page.evaluate("shared.length"))
        return page.evaluate("shared.pop()")

    page, traps = phone(crew, user_agent=IPHONE), []
    page.on("download", lambda download: traps.append(download.url))
    page.add_init_script(f"{SHARE_SHEET} navigator.standalone = true;")
    page.goto(crew.page("table/share/?period=all"))
    page.get_by_role("button", name="Share the picture").click()
    assert shared()["type"] == "image/png"
    page.get_by_role("button", name="Share the text").press("Enter")
    assert shared()["text"] == page.locator("#message").text_content()
    page.get_by_role("link", name="Save the picture").press("Enter")
    assert shared()["name"] == "spoof-leaderboard-all-time.png"

    page.goto(crew.page("export/"))
    games = page.get_by_role("link", name="Games (CSV)")
    with held_replies(site, lambda environ: environ["PATH_INFO"].endswith(".csv")):
        games.press("Enter")
        page.evaluate("window.tapped = false")
    page.get_by_role("button", name="Save it").press("Enter")
    file = shared()
    assert (file["name"], file["type"]) == (f"b-shift-{crew.league.today}.csv", "text/csv")

    monkeypatch.setattr(heavy, "_MOST_A_LEAGUE", 0)
    games.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The site is busy")
    page.evaluate("navigator.share = undefined")  # as over plain http
    games.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Safari")
    assert (traps, page.evaluate("shared"), page.url) == ([], [], site.url + crew.page("export/"))
