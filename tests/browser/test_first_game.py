"""The main job, from an empty site to a crown."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from spoofleague.leagues.models import League

pytestmark = pytest.mark.browser


class Thumb:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, role, name):
        self.page.get_by_role(role, name=name, exact=True).tap()
        self.taps += 1


def on_the_first_screen(page, selector):
    box = page.locator(selector).first.bounding_box()
    dock = page.locator(".dock").bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= dock["y"]


def test_a_crew_starts_a_league_logs_games_and_sees_the_crown(phone):
    founder = phone(timezone_id="America/Chicago")
    founder.goto("/")
    founder.get_by_label("League name").fill("B Shift")
    founder.get_by_label("Players").fill("Ash, Bo\nCy\nDi\nZoë\nFlo")
    founder.get_by_role("button", name="Create the league").tap()
    expect(founder.locator("#recovery-code")).to_be_visible()
    league = League.objects.get()
    assert (league.time_zone, league.week_starts_on) == ("America/Chicago", "monday")

    friend = phone()
    friend.goto(founder.locator("#link").inner_text())
    friend.get_by_role("button", name="Bo").tap()
    expect(friend.get_by_text("No king yet")).to_be_visible()

    def new_table(names, stuckee):
        friend.goto(league.path)
        thumb = Thumb(friend)
        thumb.tap("link", "Log a game")
        friend.wait_for_selector("form.live")
        thumb.tap("link", "New table")
        for name in names:
            thumb.tap("checkbox", name)
        thumb.tap("button", stuckee)
        expect(friend.get_by_role("heading", name=f"{stuckee} is stuck")).to_be_visible()
        return thumb.taps

    new_table(["Flo", "Di"], "Di")
    assert new_table(["Ash", "Bo", "Cy", "Zoë"], "Zoë") == 7
    expect(friend.locator("#heir-news")).to_contain_text("Zoë is now next for the crown")

    friend.goto(league.path)
    rematch = Thumb(friend)
    rematch.tap("link", "Log a game")
    friend.wait_for_selector("form.live")
    rematch.tap("button", "Zoë")
    expect(friend.locator("#heir-news")).to_contain_text("Zoë is still next")
    assert rematch.taps == 2

    friend.get_by_role("button", name="Same table again").tap()
    friend.locator("#extras summary").tap()
    last_week = timezone.now().astimezone(league.calendar.zone) - timedelta(days=7)
    friend.get_by_label("Played at").fill(f"{last_week:%Y-%m-%dT%H:%M}")
    friend.get_by_role("button", name="Cy", exact=True).last.tap()
    expect(friend.get_by_text("This game gives the crown")).to_be_visible()

    founder.goto(league.path)
    expect(founder.locator("#king")).to_have_text("Cy")
    expect(founder.locator("#heir")).to_have_text("Zoë")
    expect(founder.get_by_role("row", name="Zoë")).to_contain_text("0–2")
    for selector in ("#king", ".reason", "#heir", ".left", "#race", "tbody tr:last-child"):
        assert on_the_first_screen(founder, selector), selector
    assert Game.objects.count() == 4
