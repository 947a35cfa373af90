import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from spoofleague.leagues.services import replace_link
from tests.chromium import wait_for
from tests.crew import Crew
from tests.games.championships.nights import Night

pytestmark = pytest.mark.browser
SCREEN = {"width": 1920, "height": 1080}
CUT = """(names) => names.filter((name) => {
  const [text, box] = [document.createRange(), name.getBoundingClientRect()];
  text.selectNodeContents(name);
  const { width, height } = text.getBoundingClientRect();
  const spills = box.right > name.closest("th, h1, li, p").getBoundingClientRect().right + 1;
  return spills || width > box.width + 0.02 || height > box.height * 1.25;
}).map((name) => name.textContent)"""


@pytest.fixture
def board(phone):
    board = phone()
    board.set_viewport_size(SCREEN)
    return board


def test_the_board_keeps_itself_current_through_a_restart_and_a_coronation(
    clock, board, crew, site
):
    board.clock.install()
    board.goto(f"/board/{crew.league.board_code}/")
    crew.play("Ash Bo", "Bo")
    expect(board.locator("#heir")).to_have_text("Bo")

    site.open = False
    site.hang_up()
    clock.shift(timedelta(weeks=1))
    board.clock.fast_forward(timedelta(weeks=1) // timedelta(milliseconds=1))
    expect(board.locator("#age")).to_contain_text("No signal")
    expect(board.locator("#heir")).to_be_hidden()
    site.open = True
    wait_for(board, lambda: board.clock.fast_forward(10_000) or site.streams)
    expect(board.locator("#king")).to_have_text("Bo")
    expect(board.locator("#king")).to_be_visible()
    expect(board.locator("#age")).to_be_hidden()

    replace_link(crew.league, "board_code")
    expect(board.locator("#scores")).to_contain_text("replaced")
    wait_for(board, lambda: not site.streams)
    assert not re.search(r"\bBo\b|B Shift", board.inner_text("body") + board.title())


def test_neither_board_cuts_a_name(clock, board):
    names = ["Dave Smith", "Christopher Robinson", "Maria Fernanda de los Santos y Oliveira"]
    others = [f"Player Number {number}" for number in range(45)]
    crew = Crew(players=names + others)
    crew.play(names, names[1], at="2026-03-03T10:00Z")
    for loser in [*names, names[0], names[2]]:
        crew.play(names, loser)

    def look():
        board.goto(f"/board/{crew.league.board_code}/")
        assert board.locator("bdi").evaluate_all(CUT) == []

    look()
    cut = "(cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length"
    assert board.locator(".week :is(th, td)").evaluate_all(cut) == 0
    expect(board.locator(".in-danger bdi", has_text="Dave Smith")).to_have_css(
        "font-size", "44.16px"
    )
    night = Night(crew, names + others, table_size=4)
    look()
    night.play()
    look()


def test_a_big_league_with_long_names_fits_the_screen_in_large_type(clock, board):
    names = [f"{n:02} {'W' * 37}" for n in range(14)]
    crew = Crew(players=names)
    for at in ("2026-03-03T10:00Z", None, None, None, None):
        crew.play(names, winner=names[0], at=at)
    board.goto(f"/board/{crew.league.board_code}/")
    assert board.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == [1920, 1080]
    assert (
        board.locator("tbody th").first.evaluate("(n) => parseFloat(getComputedStyle(n).fontSize)")
        >= 40
    )
