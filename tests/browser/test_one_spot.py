"""No pace of tapping on one spot logs a game: no name lies where a way into the log screen did."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.screens import THIRTY, stuckee, the_book_holds
from tests.crew import Crew

pytestmark = pytest.mark.browser
SIZES = [(320, 568), (360, 740), (390, 844), (430, 932), (844, 390)]
# The names that a tap anywhere in a box would reach.
NAMES_IN = """({ x, y, width, height }) => {
  const names = new Set();
  for (let across = 0; across <= width; across += 8)
    for (let down = 0; down <= height; down += 2)
      names.add(document.elementFromPoint(x + across, y + down)?.closest("[name=decided]"));
  return [...names].filter(Boolean).map((name) => name.innerText);
}"""
SEAT = """(count) => {
  const boxes = document.querySelectorAll("[name=players]");
  boxes.forEach((box, at) => (box.checked = at < count));
  boxes[0].dispatchEvent(new Event("change", { bubbles: true }));
}"""


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def boxes_of(page, *selectors):
    boxes = []
    for size in SIZES:
        resize(page, size)
        boxes += [(size, page.locator(selector).bounding_box()) for selector in selectors]
    return boxes


def test_four_slow_taps_on_log_log_nothing_and_the_fifth_on_a_name_does(phone, crew):
    crew.play("Ash Bo Cy", "Ash")
    page = phone(crew, guard=True)
    page.clock.install()
    page.goto(crew.page())
    box = page.get_by_role("link", name="Log a game").bounding_box()
    for _ in range(4):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 10)
        page.wait_for_selector("form.live")
        page.clock.run_for(800)
    assert Game.objects.count() == 1
    stuckee(page, "Cy").tap()
    the_book_holds(page, crew, "Ash", "Cy")


def test_no_name_lies_where_log_undo_or_same_table_again_did(phone):
    crew = Crew(players=THIRTY)
    crew.play(THIRTY[:2], THIRTY[0])
    page = phone(crew)
    page.goto(crew.page())
    ways_in = boxes_of(page, ".dock .log")
    page.goto(crew.page("log/"))
    page.wait_for_selector("form.live")
    stuckee(page, THIRTY[0]).tap()
    expect(page.locator("#heir-news")).to_be_visible()
    ways_in += boxes_of(page, "#again", "#undo-game")
    page.locator("#again").tap()
    for size, box in ways_in:
        resize(page, size)
        for count in (2, 3, 4, 5, 9, 16, 30):
            page.evaluate(SEAT, count)
            assert page.evaluate(NAMES_IN, box) == [], (size, count)


@pytest.mark.parametrize("players", [4, 12, 30])
def test_nor_before_the_scripts_have_come_or_with_none(phone, players):
    crew = Crew(players=THIRTY[:players])
    game = crew.play(THIRTY[:players], THIRTY[0])
    page = phone(crew)
    page.route("**/*.js", lambda route: route.abort())
    page.goto(crew.page())
    ways_in = boxes_of(page, ".dock .log")
    page.goto(crew.page("log/"))
    for size, box in ways_in:
        resize(page, size)
        assert page.evaluate(NAMES_IN, box) == [], size
    page.goto(crew.page(f"log/?again={game.uuid}"))  # its link may have been anywhere
    for width, height in SIZES:
        resize(page, (width, height))
        screen = {"x": width / 2, "y": 0, "width": 24, "height": height}
        assert page.evaluate(NAMES_IN, screen) == [], width


@pytest.mark.parametrize(("size", "players"), [((320, 568), 30), ((390, 844), 2), ((390, 844), 30)])
def test_nor_where_a_pages_own_link_was_however_that_page_was_scrolled(phone, size, players):
    crew = Crew(players=THIRTY[:players])
    game = crew.play(THIRTY[:players], THIRTY[0])
    page = phone(crew)
    resize(page, size)
    for path, height in [("", 100), ("logged/", 140), ("", 190), ("logged/", 230), ("", 330)]:
        page.goto(crew.page(f"games/{game.uuid}/{path}"))
        x, y = size[0] / 2, size[1] - height
        page.get_by_role("link", name="Same table again").evaluate(
            "(link, y) => (link.style.cssText = `position: fixed; inset: ${y - 9}px 0 auto`)", y
        )
        page.touchscreen.tap(x, y)
        page.wait_for_selector("form.live")
        fingertip = {"x": x - 12, "y": y - 12, "width": 24, "height": 24}
        assert page.evaluate(NAMES_IN, fingertip) == [], height
        expect(stuckee(page, THIRTY[0])).to_be_in_viewport(ratio=1)
