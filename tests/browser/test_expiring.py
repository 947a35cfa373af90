"""The warning that an iPhone or iPad may delete a game that waits for a week."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import held_replies, is_logging, log, log_offline, the_book_holds
from tests.chromium import faults_of, wait_until_kept

pytestmark = pytest.mark.browser
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36"


def warning(page):
    return page.get_by_text("may delete unsent games after 7 days")


def pose_as(page, user_agent):
    page.add_init_script(
        f"Object.defineProperty(navigator, 'userAgent', {{ value: '{user_agent}' }})"
    )


def test_an_iphone_is_warned_for_as_long_as_a_game_waits(phone, crew):
    page = phone(crew, worker=True)
    pose_as(page, IPHONE)
    page.goto(crew.page("log/"))
    wait_until_kept(page)
    log_offline(page)
    expect(warning(page)).to_be_in_viewport()
    assert faults_of(page) == []

    page.goto(crew.page())
    expect(warning(page)).to_be_in_viewport()

    page.context.set_offline(False)
    the_book_holds(page, crew, "Bo")
    expect(warning(page)).to_have_count(0)


def test_a_game_on_its_way_brings_no_warning(phone, crew, site):
    page = phone(crew)
    pose_as(page, IPHONE)
    page.goto(crew.page("log/"))
    with held_replies(site, is_logging):
        log(page, "Ash Bo", "Bo")
        page.get_by_role("button", name="Same table again").tap()
        expect(page.locator("#tray .waiting")).to_be_visible()
        assert warning(page).count() == 0


@pytest.mark.parametrize(
    ("user_agent", "script", "warnings"),
    [
        pytest.param(MAC, "", 1, id="iPad"),
        pytest.param(IPHONE, "navigator.standalone = true", 0, id="home screen"),
        pytest.param(
            MAC, "Object.defineProperty(navigator, 'maxTouchPoints', { value: 0 })", 0, id="Mac"
        ),
        pytest.param(ANDROID, "", 0, id="Android"),
    ],
)
def test_only_a_browser_on_ios_is_warned(phone, crew, user_agent, script, warnings):
    page = phone(crew)
    pose_as(page, user_agent)
    page.add_init_script(script)
    page.goto(crew.page("log/"))
    log_offline(page)
    expect(page.get_by_text("It will be sent when the signal is back")).to_be_visible()
    page.get_by_role("button", name="Same table again").tap()
    expect(page.locator("#tray .waiting")).to_be_visible()
    assert warning(page).count() == warnings
