import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.book.corrections import correct_game, void_game
from spoofleague.leagues.services import replace_link
from tests.chromium import faults_of, wait_for
from tests.crew import Crew
from tests.games.championships.nights import Night

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("clock")]
SCREEN = {"width": 1920, "height": 1080}
OTHER_SCREENS = [(1024, 768), (768, 1024), (3840, 2160), (320, 640)]
TURN, DANGER_TURN, GAME, CROWNING = 10_000, 20_000, 7000, 20_000
LAST_WEEK = "2026-03-03T20:00Z"
SPILLS = """() => {
  const holders = ".fit, li, th, .panel, .monarch, .next, .announcement, .masthead, #scores";
  const spills = (part) => {
    const inner = part.getBoundingClientRect();
    const outer = part.parentElement.closest(holders).getBoundingClientRect();
    const over = [outer.left - inner.left, inner.right - outer.right, inner.bottom - outer.bottom];
    return inner.width && Math.max(...over) > 2;
  };
  const parts = [...document.querySelectorAll("#scores :is(.fit, .fit > *, li, table, footer)")];
  const page = document.documentElement;
  const isTooHigh = innerWidth >= 600 && page.scrollHeight > innerHeight;
  const scrolls = page.scrollWidth > innerWidth || isTooHigh ? ["the page"] : [];
  return [...parts.filter(spills).map((part) => part.textContent.trim()), ...scrolls];
}"""
SMALLEST_TYPE = """(parts) => Math.min(...parts
  .filter((part) => part.checkVisibility() && !part.closest("svg, .unseen"))
  .map((part) => parseFloat(getComputedStyle(part).fontSize)))"""


@pytest.fixture
def board(phone):
    board = phone()
    board.set_viewport_size(SCREEN)
    return board


@pytest.fixture
def week(crew):
    """Di is king, after Eve. Bo is next for the crown."""
    crew.play("Ash Eve", "Eve", "2026-02-24T20:00Z")
    crew.play("Ash Di", "Di", LAST_WEEK)
    crew.play("Ash Bo Cy", "Bo")
    return crew


def show(board, crew):
    board.goto(f"/board/{crew.league.board_code}/")


def show_with_the_clock_stopped(board, crew):
    board.clock.install(time="2026-03-11T11:00:00Z")
    board.clock.pause_at("2026-03-11T12:00:00Z")
    show(board, crew)


def catch_up(board, crew):
    expect(board.locator("body")).to_have_attribute(
        "data-edition", re.compile(rf"\D{crew.league.version}$")
    )


def panel_up(board):
    """Its heading, and the button that is marked."""
    return tuple(
        board.locator(part).inner_text() for part in (".panel:visible h2", "nav [aria-current]")
    )


def announcement(board):
    return board.locator(".announcement:visible")


def test_the_board_keeps_itself_current_through_a_restart_and_a_coronation(
    clock, board, crew, site
):
    board.clock.install()
    show(board, crew)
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


def test_the_panels_take_turns_and_an_update_neither_resets_nor_stalls_them(board, week):
    show_with_the_clock_stopped(board, week)
    board.clock.run_for(DANGER_TURN - 1)
    assert panel_up(board) == ("Danger zone", "Danger")
    board.clock.run_for(TURN)
    board.evaluate("window.king = document.querySelector('.monarch')")

    week.play("Ash Bo Cy Di Eve Flo", "Bo")
    catch_up(board, week)
    assert panel_up(board) == ("This week", "Leaderboard")
    assert board.evaluate("king.isConnected")
    board.clock.run_for(1)
    assert panel_up(board) == ("Today", "Today")
    board.clock.run_for(TURN)
    assert panel_up(board) == ("Past kings", "Kings")
    board.clock.run_for(TURN)
    assert panel_up(board) == ("Danger zone", "Danger")


def test_the_turning_goes_on_when_the_panel_that_is_up_has_emptied(board, crew):
    crew.play("Ash Di", "Di", LAST_WEEK)
    game = crew.play("Ash Bo", "Bo")
    show_with_the_clock_stopped(board, crew)
    void_game(crew.league, game.uuid)
    catch_up(board, crew)
    assert panel_up(board) == ("Last week", "Leaderboard")
    board.clock.run_for(DANGER_TURN)
    assert panel_up(board) == ("Latest games", "Games")


def test_a_paused_board_stays_on_its_panel_through_an_update(board, week):
    show_with_the_clock_stopped(board, week)
    board.get_by_role("button", name="Kings").press("Enter")
    board.get_by_role("button", name="Pause").press("Enter")
    week.play("Ash Bo", "Bo")
    catch_up(board, week)
    board.clock.run_for(3 * TURN)
    assert panel_up(board) == ("Past kings", "Kings")
    expect(board.get_by_role("button", name="Resume")).to_be_focused()
    board.keyboard.press("Enter")
    board.clock.run_for(TURN)
    assert panel_up(board) == ("Danger zone", "Danger")


def test_a_panel_slides_in_only_where_motion_is_welcome(board, week):
    board.add_init_script("window.moves = 0; Element.prototype.animate = () => moves++")
    show_with_the_clock_stopped(board, week)
    board.clock.run_for(DANGER_TURN)
    assert board.evaluate("moves") == 0
    board.emulate_media(reduced_motion="no-preference")
    board.clock.run_for(TURN)
    assert board.evaluate("moves") == 1


def test_games_that_land_together_are_each_announced_once(board, week):
    show_with_the_clock_stopped(board, week)
    expect(announcement(board)).to_have_count(0)
    first = week.play("Ash Cy", "Cy", stake="the round")
    week.play("Ash Eve", winner="Eve")
    catch_up(board, week)
    expect(announcement(board)).to_have_text("Cy is stuck! Also at the table: Ash")
    expect(board.locator("#spoken")).to_contain_text("is stuck!")
    board.clock.run_for(GAME)
    expect(announcement(board)).to_contain_text("Eve wins!")
    board.clock.run_for(GAME)
    expect(announcement(board)).to_have_count(0)

    correct_game(week.league, first.uuid, 1, {"loser": week.id("Ash")}, week.owner)
    week.play("Ash Flo", "Flo", "2026-03-09T20:00Z")
    catch_up(board, week)
    expect(announcement(board)).to_have_count(0)


def test_a_game_that_is_undone_is_announced_no_longer(board, week):
    show_with_the_clock_stopped(board, week)
    games = [week.play("Ash Cy Eve Flo", loser) for loser in ("Cy", "Eve", "Flo")]
    catch_up(board, week)
    for game in (games[1], games[0]):
        void_game(week.league, game.uuid)
    expect(announcement(board)).to_contain_text("Flo is stuck!")


def test_level_players_are_named_until_a_spoof_off_settles_it(board, week):
    week.play("Ash Bo Cy", "Cy")
    show(board, week)
    expect(board.locator(".next")).to_contain_text(
        "Cy and Bo are level. As things stand, Cy gets the crown. A spoof-off can settle it."
    )
    week.play("Bo Cy", "Bo")
    expect(board.locator(".next")).to_contain_text("Bo is next for the crown.")
    expect(board.locator(".next")).not_to_contain_text("level")


def test_the_last_day_counts_down_to_a_new_king(clock, board, week, site):
    def pass_time(**time):
        clock.shift(timedelta(**time))
        board.clock.fast_forward(timedelta(**time) // timedelta(milliseconds=1))

    show_with_the_clock_stopped(board, week)
    countdown = board.get_by_role("timer")
    expect(countdown).to_be_hidden()
    pass_time(days=4, hours=9, minutes=30)
    expect(countdown).to_have_text(re.compile(r"^2:(29|30):\d\d$"))
    week.play("Ash Bo", "Bo")
    catch_up(board, week)
    site.open = False  # so that it is the page that counts
    before = countdown.inner_text()
    board.clock.run_for(GAME)
    assert "2:28" < countdown.inner_text() < before

    pass_time(hours=3)
    site.open = True
    wait_for(board, lambda: announcement(board).count() or board.clock.run_for(1000))
    expect(announcement(board)).to_contain_text("Long live the Spoof King! Bo I")
    expect(countdown).to_be_hidden()
    board.clock.run_for(CROWNING)
    expect(announcement(board)).to_have_count(0)
    expect(board.locator("#king")).to_have_text("Bo")


def test_without_scripts_it_shows_the_king_and_the_danger_zone(phone, week):
    board = phone(viewport=SCREEN, java_script_enabled=False)
    show(board, week)
    expect(board.locator("#king")).to_be_visible()
    expect(board.locator(".panel:visible h2")).to_have_text("Danger zone")
    expect(board.locator("button:visible, .announcement:visible")).to_have_count(0)


def test_the_type_is_large_and_a_phone_has_every_panel_at_once(board, week):
    show(board, week)
    assert (
        board.locator("#scores :is(.fit > *, .panel *, button)").evaluate_all(SMALLEST_TYPE) >= 30
    )
    names = board.locator(":is(.monarch, .lead, th, .past-kings) bdi")
    assert names.evaluate_all(SMALLEST_TYPE) >= 44
    assert faults_of(board) == []
    board.set_viewport_size({"width": 390, "height": 844})
    expect(board.locator(".panel:visible")).to_have_count(4)


def test_nothing_overflows_with_names_of_forty_letters(board, db):
    names = [f"{n:02} {'W' * 37}" for n in range(14)]
    crew = Crew("W" * 40, names)
    for day, loser in (("02-24", names[0]), ("03-03", names[1])):
        crew.play(names, loser, f"2026-{day}T20:00Z")
    for loser in names[:5]:
        crew.play(names, loser, stake="W" * 40)
    show_with_the_clock_stopped(board, crew)
    crew.play(names[:6], names[5], stake="W" * 40)
    expect(announcement(board)).to_be_visible()

    def spills_at(width, height):
        board.set_viewport_size({"width": width, "height": height})
        board.evaluate("dispatchEvent(new Event('resize'))")  # the browser's own may come later
        return board.evaluate(SPILLS)

    for size in [(1920, 1080), *OTHER_SCREENS]:
        assert spills_at(*size) == [], size

    night = Night(crew, names, table_size=4)
    catch_up(board, crew)
    assert spills_at(1920, 1080) == []
    night.play_out()
    catch_up(board, crew)
    expect(board.locator(".winner .emblem")).to_be_visible()
    assert spills_at(1920, 1080) == []
