from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.chromium import faults_of
from tests.crew import Crew

pytestmark = [pytest.mark.browser, pytest.mark.phone_only]
LONG_NAME = "W" * 40
SHARE_SHEET = """
window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ files: [file] = [], text }) => {
  if (window.refuse) throw new DOMException("", window.refuse);
  window.shared.push({ type: file?.type, size: file?.size, text });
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
    assert faults_of(page) == []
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
