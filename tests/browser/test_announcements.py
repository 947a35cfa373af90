from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.chromium import faults_of
from tests.crew import Crew
from tests.spoofleague.announcements import receivers
from tests.spoofleague.announcements.receivers import answer, hook_up, send_everything_due

pytestmark = pytest.mark.browser
network = receivers.network
LONG_NAME = "W" * 40
SHARE_SHEET = """
navigator.canShare = () => (window.ready = true);
navigator.share = async ({ files: [file], text }) => {
  if (window.refuse) throw new DOMException("", window.refuse);
  window.shared = { type: file.type, size: file.size, text };
};"""


@pytest.fixture
def crew(site):
    crew = Crew(players=["Ash", LONG_NAME])
    crew.play(["Ash", LONG_NAME], loser=LONG_NAME, at=timezone.now() - timedelta(days=7))
    return crew


def test_an_owner_adds_tests_and_removes_a_webhook(phone, crew, network, settings):
    settings.PRIVATE_WEBHOOKS = True
    receiver, page = network.receiver(), phone(crew)
    page.goto(crew.page("webhooks/"))
    page.get_by_label("Discord").check()
    page.get_by_label("Webhook address").fill(receiver.url)
    page.get_by_role("button", name="Add the webhook").tap()
    page.get_by_role("button", name="Send a test").tap()
    expect(page.get_by_text("Waiting")).to_be_visible()

    gone = hook_up(crew, network.receiver(answer(410)))
    crew.api.post(crew.route(f"webhooks/{gone['id']}/test/"))
    send_everything_due()
    page.get_by_role("link", name="See if it has gone").tap()
    expect(page.get_by_text("Delivered")).to_be_visible()
    expect(page.get_by_text("Switched off")).to_be_visible()
    assert "A test" in receiver.received[0].json["content"]
    assert faults_of(page) == []

    page.get_by_text("Remove", exact=True).last.tap()
    page.get_by_role("button", name="Yes, remove it").tap()
    expect(page.locator(".webhook")).to_have_count(1)


def test_share_downloads_the_card_where_there_is_no_share_sheet(phone, crew, site):
    page = phone(crew, crew.member, base_url=site.plain_url)
    page.goto(crew.page("coronation/"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Share the card").tap()
    assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")
    expect(page.locator("#share-status")).to_contain_text("downloads")
    assert faults_of(page) == []


def test_share_hands_the_card_to_the_share_sheet_and_downloads_if_that_fails(phone, crew):
    page = phone(crew, crew.member)
    page.add_init_script(SHARE_SHEET)
    page.goto(crew.page("coronation/"))
    page.wait_for_function("() => window.ready")
    page.get_by_role("link", name="Share the card").tap()
    shared = page.evaluate("window.shared")
    assert shared["type"] == "image/png"
    assert f"{LONG_NAME} is the Spoof King" in shared["text"]

    page.evaluate("window.refuse = 'NotAllowedError'")
    with page.expect_download() as download:
        page.get_by_role("link", name="Share the card").tap()
    assert Path(download.value.path()).stat().st_size == shared["size"]
