"""The table that the log screen opens with, and the one that Same table again brings back."""

import pytest
from playwright.sync_api import expect

from games.book.corrections import correct_game
from games.models import Game
from standings.manage.merge.services import merge_players
from tests.browser.screens import log, seated, stuckee, the_book_holds

pytestmark = pytest.mark.browser


def open_from_the_home(page, crew):
    page.goto(crew.page())
    page.get_by_role("link", name="Log a game").tap()
    page.wait_for_selector("form.live")


def test_the_last_table_follows_corrections_and_merges_and_keeps_its_kind(phone, crew):
    page = phone(crew)
    page.goto(crew.page("log/"))
    log(page, "Ash Bo", "Bo", kind="One winner")
    the_book_holds(page, crew, "Bo")
    game = Game.objects.get()
    correct_game(crew.league, game.uuid, 1, {"players": crew.ids("Bo Cy Di")}, crew.member)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#outcome")).to_contain_text("With Cy, Di")
    page.get_by_role("button", name="Same table again").tap()
    expect(seated(page)).to_have_text(["Bo", "Cy", "Di"])

    crew.play("Ash Flo", "Flo")  # the same member, on another phone
    merge_players(crew.league, crew.id("Di"), crew.id("Eve"))
    open_from_the_home(page, crew)
    expect(seated(page)).to_have_text(["Bo", "Cy", "Eve"])
    expect(page.get_by_role("radio", name="One winner")).to_be_checked()

    correct_game(crew.league, game.uuid, 3, {"players": crew.ids("Ash Bo")}, crew.member)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(seated(page)).to_have_text(["Ash", "Bo"])


def test_a_page_kept_from_before_a_newcomer_came_still_seats_them(kept_page, crew):
    page = kept_page
    page.evaluate("navigator.serviceWorker.controller.postMessage = () => {}")
    log(page, "Ash", "Dana", kind="One winner", newcomer="Dana")
    the_book_holds(page, crew, "Dana")
    page.context.set_offline(True)
    open_from_the_home(page, crew)
    expect(seated(page)).to_have_text(["Ash", "Dana"])
    page.reload()
    stuckee(page, "Ash").tap()
    expect(page.get_by_role("heading", name="Ash wins the prize")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Same table again").tap()
    stuckee(page, "Dana").tap()
    page.context.set_offline(False)
    the_book_holds(page, crew, "Dana", "Ash", "Dana")
    assert crew.records() == {"Dana": (3, 1), "Ash": (3, 2)}


@pytest.mark.parametrize("offline", [False, True])
def test_an_undone_game_leaves_no_mistyped_name_behind(kept_page, crew, offline):
    page = kept_page
    page.context.set_offline(offline)
    log(page, "Ash Bo", "Bo")
    page.get_by_role("button", name="Same table again").tap()
    log(page, "Cy", "Dnaa", newcomer="Dnaa")
    if not offline:
        the_book_holds(page, crew, "Bo", "Dnaa")
    page.get_by_role("button", name="Undo").tap()
    expect(page.get_by_text("That game is undone")).to_be_visible()
    if not offline:
        the_book_holds(page, crew, "Bo")
    open_from_the_home(page, crew)
    expect(seated(page)).to_have_text(["Ash", "Bo"])
    expect(page.locator("#chips")).not_to_contain_text("Dnaa")
