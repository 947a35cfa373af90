"""A page that is open, or comes back into view, follows the league."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.book.corrections import void_game
from games.models import Game
from spoofleague.leagues.services import remove_member
from tests.browser.screens import held_replies, log, log_offline, the_book_holds
from tests.chromium import wait_for, wait_until_kept

pytestmark = pytest.mark.browser


def come_back_to(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_home_that_is_left_open_crowns_the_new_king(clock, phone, crew):
    crew.play("Ash Bo", "Bo", at="2026-03-03T12:00Z")
    crew.play("Ash Bo", "Ash")
    page = phone(crew)
    page.clock.install()
    page.goto(crew.page())
    expect(page.locator("#king")).to_have_text("Bo")
    clock.shift(timedelta(days=6))
    page.clock.fast_forward(timedelta(days=6) // timedelta(milliseconds=1))
    expect(page.locator("#king")).to_have_text("Ash")


@pytest.mark.parametrize("path", ["table/", "games/", "activity/", "players/{Eve}/", "tab/"])
def test_a_page_that_comes_back_into_view_has_the_new_game(phone, crew, path):
    crew.api.patch(crew.route(), {"keeps_tab": True})
    page = phone(crew)
    page.goto(crew.page(path.format(Eve=crew.id("Eve"))))
    expect(page.locator("main")).not_to_contain_text("Flo")
    crew.play("Eve Flo", "Eve", stake="tea")
    come_back_to(page)
    expect(page.locator("main")).to_contain_text("Flo")


def test_following_leaves_what_is_typed_alone(phone, crew):
    page = phone(crew)
    page.goto(crew.page("players/"))
    page.get_by_label("Name").fill("Half a na")
    crew.api.post(crew.route("players/"), {"name": "Gus"})
    come_back_to(page)
    expect(page.get_by_role("link", name="Gus", exact=True)).to_be_visible()
    expect(page.get_by_label("Name")).to_have_value("Half a na")


def test_the_home_says_sent_only_over_a_table_that_has_the_game(kept_page, crew, site):
    page = kept_page
    log_offline(page)
    page.get_by_role("link", name="See the crown").tap()
    expect(page.get_by_text("No signal")).to_be_visible()
    with held_replies(site, lambda environ: environ["PATH_INFO"] == crew.page()):
        page.context.set_offline(False)
        the_book_holds(page, crew, "Bo")
        expect(page.locator("#tray .sent")).to_have_count(0)
    expect(page.locator("#tray .sent")).to_be_visible()
    assert "0–1" in page.get_by_role("row", name="Bo").inner_text(timeout=1000)
    expect(page.get_by_text("No signal")).to_be_hidden()


def test_a_page_that_needed_a_signal_opens_once_there_is_one(phone, crew):
    page = phone(crew, worker=True)
    page.goto(crew.page())
    wait_until_kept(page)
    page.context.set_offline(True)
    page.goto(crew.page("players/"))
    expect(page.get_by_role("link", name="Log a game")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Players")).to_be_visible()


def test_a_confirmation_tells_what_another_phone_did_to_its_game(phone, crew):
    page = phone(crew)
    page.goto(crew.page("log/"))
    log(page, "Ash Bo", "Bo")
    expect(page.locator("#heir-news")).to_be_visible()
    void_game(crew.league, Game.objects.get().uuid, crew.member)
    come_back_to(page)
    expect(page.locator("#outcome")).to_contain_text("Voided")
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()


def test_the_phone_that_undoes_the_last_copy_is_told_and_can_bring_it_back(phone, crew):
    first, second = phone(crew), phone(crew, crew.member)
    for count, page in enumerate([first, second], start=1):
        page.goto(crew.page("log/"))
        log(page, "Ash Bo", "Bo")
        wait_for(page, lambda count=count: Game.objects.count() == count)
    second.get_by_role("button", name="Same game").tap()
    expect(second.get_by_text("The game counts once")).to_be_visible()
    first.get_by_role("button", name="Undo").tap()
    expect(first.locator("#tray")).to_contain_text("You undid the last copy")
    first.get_by_role("link", name="Back to").tap()
    first.locator("#tray").get_by_role("button", name="See the game").tap()
    first.get_by_role("button", name="bring it back").tap()
    the_book_holds(first, crew, "Bo")


def test_a_member_who_is_put_out_is_not_told_that_there_is_no_signal(phone, crew):
    page = phone(crew, crew.member)
    page.goto(crew.page("log/"))
    remove_member(crew.member)
    log(page, "Ash Bo", "Bo")
    come_back_to(page)
    expect(page.locator("#age")).to_contain_text("signed out")
    for row in (".waiting", ".undoing"):
        page.locator(row).get_by_role("button", name="Discard").tap()
    the_book_holds(page, crew)
