from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.screens import regain_signal, seated, stuckee, the_book_holds, visit
from tests.chromium import faults_of
from tests.crew import Crew

pytestmark = pytest.mark.browser


def test_the_king_your_line_and_the_danger_zone_fit_one_screen_in_any_league(clock, phone, db):
    names = [f"{n:02} {'Wm ' * 12}".strip() for n in range(30)]
    crew = Crew(players=names)
    for at in ("2026-03-03T10:00Z", None):
        crew.play(names, winner=names[0], at=at)
    crew.member.player_id = crew.id(names[0])
    crew.member.save()
    page = phone(crew, crew.member)
    page.goto(crew.page())
    expect(page.locator(".danger-zone tbody tr")).to_have_count(5)
    yours, dock = (page.locator(part).bounding_box() for part in (".you", ".dock"))
    assert yours["y"] + yours["height"] <= dock["y"]
    page.get_by_text("Your table of 30").tap()
    expect(page.locator("#race").get_by_text(names[29])).to_be_visible()
    assert faults_of(page) == []


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_each_crown_is_an_event_once(clock, phone, crew, motion):
    crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    crew.play("Ash Bo", "Bo")
    page = phone(crew, crew.member, reduced_motion=motion)
    acclaim = page.get_by_text("Long live the Spoof King!")
    page.goto(crew.page())
    expect(acclaim).to_be_visible()
    assert page.evaluate("document.getAnimations().length > 0") == (motion != "reduce")

    page.reload()
    expect(page.get_by_text("This week's Spoof King")).to_be_visible()
    expect(acclaim).to_be_hidden()

    clock.shift(timedelta(weeks=1))
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(acclaim).to_be_visible()


@pytest.mark.parametrize("signal", [True, False])
def test_one_tap_seats_a_spoof_off(phone, crew, signal):
    crew.play("Ash Bo Cy Di", "Ash", by=crew.member)
    crew.play("Ash Bo Cy Di", "Cy", by=crew.member)
    page = visit(phone(crew, crew.member, worker=True), crew)
    page.goto(crew.page())
    assert faults_of(page) == []
    page.context.set_offline(not signal)
    page.get_by_role("link", name="Settle it with a spoof-off").tap()
    expect(seated(page)).to_have_text(["Ash", "Cy"])
    stuckee(page, "Ash").tap()
    page.context.set_offline(False)
    regain_signal(page)
    the_book_holds(page, crew, "Ash", "Cy", "Ash")
    assert crew.get("crown/")["level"] == []
