import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.players.services import update_player
from spoofleague.leagues.roster import add_players
from tests.browser.screens import log, seated, stuckee, the_book_holds
from tests.chromium import wait_until_kept

pytestmark = pytest.mark.browser


def guests_in_view(page):
    return page.locator("#chips [data-guest]:visible")


def test_a_guest_added_offline_is_there_for_the_next_game_on_either_screen(clock, kept_page, crew):
    page = kept_page
    page.context.set_offline(True)
    page.get_by_role("checkbox", name="Ash").check()
    page.get_by_label("newcomer").fill("Gus, Hal")
    page.get_by_role("button", name="Add").tap()
    for name, guest in [("Hal", True), ("Gus", True), ("Hal", False)]:
        page.get_by_role("switch", name=f"{name} is a guest").set_checked(guest)
    page.reload()
    stuckee(page, "Gus").tap()
    page.get_by_role("button", name="Same table again").tap()
    expect(guests_in_view(page)).to_have_text(["Gus"])
    expect(page.get_by_role("switch")).to_have_count(0)

    page.get_by_role("link", name="Referee").tap()
    page.get_by_role("button", name="Gus guest").tap()
    page.get_by_label("newcomer").fill("Ivy")
    page.get_by_role("button", name="Add").tap()
    page.get_by_role("switch", name="Ivy is a guest").check()
    page.get_by_role("button", name="Start with 2").tap()
    page.locator("#baize").get_by_role("button", name="Gus").tap()
    page.get_by_role("button", name="Save the game").tap()
    expect(page.locator("#outcome h1")).to_contain_text("Ivy")
    page.goto(crew.page("log/"))
    expect(guests_in_view(page)).to_have_text(["Gus", "Ivy"])
    page.context.set_offline(False)
    the_book_holds(page, crew, "Gus", "Ivy")
    added = crew.league.players.order_by("pk").values_list("name", "guest")[6:]
    assert list(added) == [("Gus", True), ("Hal", False), ("Ivy", True)]


def test_a_page_kept_since_an_earlier_night_hides_its_guests_until_one_is_typed(clock, phone, crew):
    add_players(crew.league, ["Gustav", "Hal"], guest=True)
    crew.play("Ash Bo Gustav Hal", "Hal")
    page = phone(crew, worker=True)
    page.clock.set_system_time(timezone.now())
    page.goto(crew.page("log/"))
    wait_until_kept(page)
    expect(guests_in_view(page)).to_have_text(["Gustav", "Hal"])
    page.context.set_offline(True)
    clock.shift(timedelta(days=1))
    page.clock.set_system_time(timezone.now())
    for arrive in ("document.dispatchEvent(new Event('visibilitychange'))", "location.reload()"):
        page.evaluate(arrive)
        expect(seated(page)).to_have_text(["Ash", "Bo"])
        expect(guests_in_view(page)).to_have_count(0)

    page.goto(crew.page("referee/"))
    expect(page.locator("#chips .chip:visible")).to_have_count(6)
    page.get_by_label("newcomer").fill("gu")
    page.get_by_role("button", name="Gustav").tap()
    expect(page.get_by_label("newcomer")).to_be_empty()

    page.goto(crew.page("log/"))
    expect(seated(page)).to_have_text(["Ash", "Bo"])
    page.get_by_label("newcomer").fill("gu")
    page.get_by_role("checkbox", name="Gustav").tap()
    expect(guests_in_view(page)).to_have_text(["Gustav"])
    stuckee(page, "Gustav").tap()
    page.context.set_offline(False)
    the_book_holds(page, crew, "Hal", "Gustav")
    assert crew.league.players.count() == 8


def test_the_tick_holds_for_a_name_that_is_in_already_or_the_screen_says_why_not(phone, crew):
    crew.play("Eve Flo", "Flo", at="2026-01-05T12:00Z")
    for name in ("Di", "Eve"):
        update_player(crew.league, crew.id(name), {"archived": True}, crew.owner)
    page = phone(crew)
    page.goto(crew.page("log/"))
    log(page, "Ash", "Gus", newcomer="Gus")
    the_book_holds(page, crew, "Flo", "Gus")
    page.reload()
    page.get_by_role("button", name="Undo").tap()
    page.get_by_role("switch", name="Gus is a guest").check()
    page.get_by_label("newcomer").fill("Di, Eve, Hal")
    page.get_by_role("button", name="Add").tap()
    for name in ("Di", "Eve", "Hal"):
        page.get_by_role("switch", name=f"{name} is a guest").check()
    add_players(crew.league, ["Hal", "Ivy"])  # on a second phone
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_role("checkbox", name="Ivy")).to_be_attached()
    expect(page.get_by_role("switch", name="Hal is a guest")).to_be_checked()
    page.reload()
    stuckee(page, "Ash").tap()
    expect(page.get_by_text("stays a regular")).to_have_text(
        re.compile("^Eve stays a regular, having played on an earlier day")
    )
    guests = crew.league.players.filter(guest=True).order_by("name")
    assert [player.name for player in guests] == ["Di", "Gus", "Hal"]
    expect(page.locator("#heir-news")).to_be_visible()
    page.get_by_role("button", name="Same table again").tap()
    expect(seated(page)).to_have_count(5)
    expect(guests_in_view(page)).to_have_count(3)
