"""The tablet behind the bar."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Game
from spoofleague.leagues.services import add_shared_device
from tests.browser.screens import log, regain_signal, seated, stuckee, the_book_holds

pytestmark = pytest.mark.browser
TABLET = {"width": 1024, "height": 768}


@pytest.fixture
def tablet(phone, crew):
    page = phone(crew, add_shared_device(crew.league, "The bar"), viewport=TABLET)
    page.clock.install()
    page.goto(crew.page())
    page.wait_for_selector("form.live")
    return page


def is_ready(tablet):
    expect(tablet.get_by_role("heading", name="Who played?")).to_be_visible()
    expect(seated(tablet)).to_have_count(0)


def test_an_owner_sets_a_tablet_up_and_it_logs_three_tables(phone, crew):
    owners, tablet = phone(crew, crew.owner), phone(viewport=TABLET)
    owners.goto(crew.page("members/"))
    owners.get_by_role("link", name="Set up a shared device").tap()
    owners.get_by_label("What is it called?").fill("The bar")
    owners.get_by_role("button", name="Get its code").tap()
    tablet.clock.install()
    tablet.goto("/signin/")
    tablet.get_by_label("code").fill(owners.locator("#code").inner_text())
    tablet.get_by_role("button", name="Sign in").tap()

    for table, loser in [("Ash Bo", "Bo"), ("Cy Di", "Cy"), ("Eve Flo", "Flo")]:
        is_ready(tablet)
        log(tablet, table, loser)
        expect(tablet.locator("#outcome")).to_contain_text("Saved")
        expect(tablet.locator("#scores tr", has_text=loser)).to_contain_text("0–1")
        tablet.clock.fast_forward(15_000)
    is_ready(tablet)
    the_book_holds(tablet, crew, "Bo", "Cy", "Flo")
    assert {game.logged_by.name for game in Game.objects.all()} == {"The bar"}
    names, scores = (tablet.locator(part).bounding_box() for part in ("#chips", "#scores"))
    assert names["x"] + names["width"] <= scores["x"]
    tablet.goto(crew.page("log/"))
    is_ready(tablet)


def test_with_no_signal_the_next_table_gets_nothing_of_the_last(tablet, crew):
    tablet.context.set_offline(True)
    tablet.locator("#terms").tap()
    tablet.get_by_label("Stake").fill("a round")
    log(tablet, "Ash Bo", "Bo", kind="One winner")
    tablet.get_by_role("button", name="Next table").tap()
    log(tablet, "Cy Di", "Di")
    tablet.context.set_offline(False)
    regain_signal(tablet)
    the_book_holds(tablet, crew, "Bo", "Di")
    terms = Game.objects.order_by("pk").values_list("kind", "stake")
    assert list(terms) == [("prize", "a round"), ("forfeit", "")]


def test_a_table_that_is_reading_or_playing_again_is_not_cleared(tablet, crew):
    log(tablet, "Ash Bo", "Bo")
    for _ in range(3):
        tablet.locator("#outcome h1").tap()
        tablet.clock.fast_forward(8000)
    tablet.get_by_role("button", name="Same table again").tap()
    tablet.clock.fast_forward(600_000)
    stuckee(tablet, "Ash").tap()
    the_book_holds(tablet, crew, "Bo", "Ash")


def test_the_crown_can_be_looked_at(tablet, crew):
    tablet.get_by_role("link", name="Back to").tap()
    expect(tablet.get_by_role("link", name="Invite the crew")).to_be_visible()
    tablet.reload()
    expect(tablet.get_by_role("link", name="Invite the crew")).to_be_visible()


def test_left_on_another_page_it_returns_to_the_log_screen(tablet, crew):
    tablet.goto(crew.page("games/"))
    tablet.clock.fast_forward(119_000)
    expect(tablet).to_have_url(re.compile("/games/$"))
    tablet.clock.fast_forward(2_000)
    is_ready(tablet)
