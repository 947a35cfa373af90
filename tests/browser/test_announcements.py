from datetime import timedelta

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
