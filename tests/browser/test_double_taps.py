"""Every control of the main flows is tapped twice on one spot, and must act once.

The browser's clock stands still but for the gap between the taps. So the second tap always meets
the screen that the first one brought, and a busy machine can't stretch the gap.
"""

import time

import pytest
from playwright.sync_api import expect

from games.models import Game
from spoofleague.leagues.models import League, Member
from tests.browser.screens import held_replies, seated, stuckee, the_book_holds
from tests.chromium import wait_for

pytestmark = pytest.mark.browser
GAP = 500  # ms: the slowest double tap, which is the hardest to catch
PAUSE = 700  # ms: what a person takes between two taps that they mean
NOTE_NEXT_TAP = """() => {
  window.reached = null;
  const note = ({ target }) => {
    window.reached = target.closest("a, button, label")?.outerHTML ?? `#${target.id}`;
  };
  addEventListener("click", note, { capture: true, once: true });
}"""
ON_SCREEN = """() => [
  location.href,
  document.querySelector("main").innerText,
  [...document.querySelectorAll(":checked, [aria-pressed=true]")].map((node) => node.value),
]"""


class Thumb:
    def __init__(self, page, path):
        self.page = page
        page.clock.install()
        page.goto(path)
        page.clock.pause_at(time.time() + 5)

    def rest(self):
        self.page.clock.run_for(PAUSE)

    def tap(self, x, y):
        """Tap a spot, and give the markup of the control that it reached, or else an #id."""
        self.page.evaluate(NOTE_NEXT_TAP)
        self.page.touchscreen.tap(x, y)
        wait_for(self.page, lambda: self.page.evaluate("window.reached"))
        return self.page.evaluate("reached")

    def twice(self, control, then, top_edge=False):
        """Double-tap a button, by its name or a locator. `then` is the text that one tap brings."""
        page = self.page
        if isinstance(control, str):
            button = page.get_by_role("button", name=control, exact=True)
            control = button.or_(page.get_by_role("link", name=control, exact=True))
        control.scroll_into_view_if_needed()
        self.rest()
        box = control.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + (2 if top_edge else box["height"] / 2)
        before = page.evaluate(ON_SCREEN)
        page.touchscreen.tap(x, y)
        expect(page.get_by_text(then).locator("visible=true").first).to_be_visible()
        page.wait_for_load_state()
        wait_for(page, lambda: page.evaluate(ON_SCREEN) != before)  # `then` may have been there
        page.clock.run_for(GAP)
        assert self.tap(x + 3, y + 2) == "#shield"


@pytest.fixture
def thumb(phone):
    return lambda crew, path: Thumb(phone(crew, guard=True), path)


def test_logging(thumb, crew):
    crew.play("Ash Bo Cy", "Ash", at="2026-01-05T12:00Z")
    thumb = thumb(crew, crew.page())
    page = thumb.page
    thumb.twice("Log a game", "Who lost?", top_edge=True)
    thumb.twice(stuckee(page, "Ash"), "Correct it")
    thumb.twice("Same table again", "Who lost?")
    thumb.twice(stuckee(page, "Cy"), "Correct it")
    thumb.twice("Undo", "Ash stuck")
    the_book_holds(page, crew, "Ash", "Ash")

    page.context.set_offline(True)
    thumb.twice("New table", "First, tap everybody")
    thumb.twice(page.get_by_role("checkbox", name="Di"), "First, tap everybody")
    page.get_by_label("newcomer").fill("Gus")
    thumb.twice("Add", "One tap on their name")
    for loser in ("Gus", "Di"):
        thumb.twice(stuckee(page, loser), "when the signal is back")
        thumb.twice("Same table again", f"Waiting to send: {loser}")
    expect(seated(page)).to_have_text(["Di", "Gus"])
    discard = page.get_by_role("button", name="Discard")
    thumb.twice(discard.first, "Waiting to send: Di")
    expect(discard).to_have_count(1)
    page.context.set_offline(False)
    the_book_holds(page, crew, "Ash", "Ash", "Di")


def test_the_referee(thumb, crew):
    thumb = thumb(crew, crew.page("referee/"))
    page = thumb.page
    thumb.twice("Ash", "Seat two or more")
    thumb.twice("Bo", "Start with 2 players")
    thumb.twice("Cy", "Start with 3 players")
    thumb.twice("Start with 3 players", "Fists in!")
    thumb.twice("Nobody", "Nobody was right")
    thumb.twice("Nobody", "Nobody was right")
    thumb.twice("Undo", "Nobody was right")
    thumb.twice(page.locator(".seat", has_text="Cy"), "Cy is out")
    thumb.twice(page.get_by_label("Keep every call"), "calls…")
    thumb.twice("2", "calls…")
    thumb.twice("3", "The total?")
    thumb.twice("Abandon", "Abandon this game?")
    thumb.twice("Keep it", "The total?")
    thumb.twice("3", "is stuck")
    thumb.twice("Save the game", "round by round")
    thumb.twice("Same table again", "Start with 3 players")
    rounds = Game.objects.get().rounds
    assert [(each.get("calls"), each.get("total")) for each in rounds] == [
        (None, None),
        (None, None),
        ([2, 3], 3),
    ]


def test_the_practice_duel(thumb, crew):
    thumb = thumb(crew, crew.page("how-to-play/"))
    thumb.twice("2", "You call first")
    expect(thumb.page.locator("#your-call")).to_be_empty()
    thumb.twice("4", "The total is")
    thumb.twice(thumb.page.locator("#duel-next"), "How many do you hide?")


def test_correcting_and_the_owners_changes(thumb, crew):
    game = crew.play("Ash Bo", "Bo")
    thumb = thumb(crew, crew.page(f"games/{game.uuid}/"))
    page = thumb.page
    thumb.twice("Void", "no longer counts")
    thumb.twice("Restore", "counts again")
    thumb.twice("Correct it", "Correct this game")
    thumb.twice(page.get_by_role("radio", name="Ash"), "Correct this game")
    thumb.twice("Save", "Corrected.")
    actions = game.history.order_by("pk").values_list("action", flat=True)
    assert list(actions) == ["logged", "voided", "restored", "corrected"]

    page.goto(crew.page(f"players/{crew.id('Flo')}/merge/"))
    thumb.twice("Eve", "will move")
    assert not crew.league.players.filter(merged_into__isnull=False).exists()
    thumb.twice("Merge them", "Merged into Eve")

    invitation = crew.league.invite_code
    page.goto(crew.page("invite/"))
    thumb.twice("Replace the invitation", "Replace the link?")
    page.goto(crew.page("you/"))
    thumb.twice("Leave the league", "Leave B Shift?")
    assert crew.league.invite_code == invitation


def test_quick_taps_that_are_meant_all_count(thumb, crew):
    crew.play("Ash Bo", "Ash", at="2026-01-05T12:00Z")
    page = thumb(crew, crew.page()).page

    def tap(control):
        box = control.bounding_box()
        page.clock.run_for(200)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tap(page.get_by_role("link", name="Log a game"))
    page.wait_for_selector("form.live")
    tap(page.get_by_role("link", name="New table"))
    for name in ("Cy", "Di", "Eve", "Flo"):
        tap(page.get_by_role("checkbox", name=name))
    tap(stuckee(page, "Cy"))
    tap(page.get_by_role("button", name="Same table again"))
    tap(stuckee(page, "Eve"))
    the_book_holds(page, crew, "Ash", "Cy", "Eve")
    assert Game.objects.latest("pk").lineup == crew.ids("Cy Di Eve Flo")


def test_a_drumming_finger_is_one_tap_and_an_insistent_one_gets_through(thumb, crew):
    thumb = thumb(crew, crew.page("referee/"))
    for button, then in [
        ("Ash", "Seat two"),
        ("Bo", "Start"),
        ("Start with 2 players", "Fists in"),
    ]:
        thumb.twice(button, then)
    played = 0
    for gap, taps, rounds in [(150, 8, 1), (450, 3, 1), (450, 4, 2)]:
        thumb.rest()
        box = thumb.page.locator("#nobody").bounding_box()
        for _ in range(taps):
            thumb.tap(box["x"] + 50, box["y"] + 20)
            thumb.page.clock.run_for(gap)
        played += rounds
        expect(thumb.page.locator("#round")).to_have_text(str(1 + played))


def test_a_control_that_the_network_moves_under_the_finger_ignores_the_tap(thumb, crew):
    game = crew.play("Ash Bo", "Bo")
    thumb = thumb(crew, crew.page(f"games/{game.uuid}/"))
    page = thumb.page
    thumb.rest()
    crew.play("Ash Bo", "Bo", by=crew.member)
    page.evaluate("dispatchEvent(new Event('online'))")
    box = page.get_by_role("button", name="Same game").bounding_box()
    page.clock.run_for(500)
    assert thumb.tap(box["x"] + 20, box["y"] + 20).startswith("#")
    assert crew.records()["Bo"] == (2, 2)
    thumb.twice("Same game: count it once", "The game counts once")
    assert crew.records()["Bo"] == (1, 1)


@pytest.mark.parametrize("way_in", ["create", "join"])
def test_a_form_on_its_way_says_so_and_is_not_sent_again(phone, crew, site, way_in):
    page = phone()
    page.goto("/" if way_in == "create" else f"/join/{crew.league.invite_code}/")
    if way_in == "create":
        page.get_by_label("League name").fill("Nights")
    button = page.get_by_role("button", name="Create" if way_in == "create" else "Bo")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    with held_replies(site):
        for _ in range(3):
            button.tap()
        expect(page.locator("#busy")).to_contain_text("Sending")
        expect(page.locator("#busy")).to_be_visible()
    page.wait_for_url("**/l/**")
    assert len(posts) == 1
    assert (League.objects.count(), Member.objects.count()) == (1 + (way_in == "create"), 3)


def test_a_reload_sends_no_form_again(phone, crew):
    page, posts = phone(crew), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto(crew.page("you/recovery/"))
    page.get_by_role("button", name="Make a new code").tap()
    code = page.locator("#recovery-code").inner_text()
    page.reload()
    expect(page.locator("#recovery-code")).to_have_text(code)

    page.goto(crew.page("players/"))
    page.get_by_label("Name").fill("Ash")
    page.get_by_role("button", name="Add a player").tap()
    expect(page.get_by_text("already in this league")).to_be_visible()
    page.reload()
    assert len(posts) == 2
