import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.chromium import wait_for

pytestmark = pytest.mark.browser
TRANSFERRED = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .map((entry) => entry.transferSize)"""


def stuckee(page, name):
    return page.locator("#verdicts").get_by_role("button", name=name)


def test_a_double_tap_is_one_game_and_going_back_asks_about_a_rematch(phone, crew):
    crew.play("Ash Bo", "Ash")
    page = phone(crew)
    page.goto(crew.page("log/"))
    page.wait_for_selector("form.live")
    stuckee(page, "Bo").dblclick()
    expect(page.locator("#heir-news")).to_be_visible()
    page.reload()
    assert Game.objects.count() == 2
    page.go_back()
    page.wait_for_selector("form.live")
    stuckee(page, "Bo").tap()
    expect(page.get_by_text("Already logged. Was this a rematch?")).to_be_visible()
    assert Game.objects.count() == 2
    page.get_by_role("button", name="Yes, log another game").tap()
    expect(page.locator("#heir-news")).to_be_visible()
    assert crew.records()["Bo"] == (3, 2)


def test_going_back_to_tap_the_right_name_replaces_the_game(phone, crew):
    crew.play("Ash Bo Cy", "Bo")
    page = phone(crew)
    page.goto(crew.page("log/"))
    page.wait_for_selector("form.live")
    stuckee(page, "Cy").tap()
    expect(page.locator("#heir-news")).to_be_visible()
    page.go_back()
    page.wait_for_selector("form.live")
    stuckee(page, "Ash").tap()
    page.get_by_role("button", name="No, I meant: Ash is stuck").tap()
    expect(page.get_by_role("heading", name="Ash is stuck")).to_be_visible()
    wait_for(page, lambda: crew.records() == {"Ash": (2, 1), "Bo": (2, 1), "Cy": (2, 0)})


def test_a_mistyped_time_is_explained_once_beside_its_field(phone, crew):
    page = phone(crew)
    page.goto(crew.page("log/"))
    page.wait_for_selector("form.live")
    page.get_by_label("A newcomer's name").fill("Gus, Hal")
    page.keyboard.press("Enter")
    page.locator("#extras summary").tap()
    page.get_by_label("Played at").fill("2999-01-01T12:00")
    stuckee(page, "Hal").tap()
    expect(page.locator("#problem")).to_contain_text("in the future")
    expect(page.get_by_label("Played at")).to_be_in_viewport()
    expect(page.locator("#tray")).to_be_empty()
    page.get_by_label("Played at").fill("")
    stuckee(page, "Hal").tap()
    expect(page.locator("#heir-news")).to_be_visible()
    expect(page.locator("#tray")).to_be_empty()
    assert crew.records() == {"Gus": (1, 0), "Hal": (1, 1)}


def test_logging_works_with_javascript_off(phone, crew):
    page = phone(crew, java_script_enabled=False)
    page.goto(crew.page("log/"))
    page.get_by_role("checkbox", name="Ash").check()
    page.get_by_label("A newcomer's name").fill("Dana")
    page.keyboard.press("Enter")
    expect(page.get_by_role("checkbox", name="Dana")).to_be_checked()
    page.get_by_role("radio", name="Prize").check()
    stuckee(page, "Dana").click()
    expect(page.get_by_role("heading", name="Dana wins the prize")).to_be_visible()
    assert crew.records() == {"Dana": (1, 0), "Ash": (1, 1)}
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Voided: this game no longer counts")).to_be_visible()
    assert crew.records() == {}


def test_a_game_can_be_logged_by_keyboard_alone(phone, crew):
    page = phone(crew)
    page.goto(crew.page("log/"))
    page.wait_for_selector("form.live")
    for field, player in [("players", "Ash"), ("players", "Di"), ("decided", "Di")]:
        focused = f"[name={field}][value='{crew.id(player)}']:focus"
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.locator(focused).count():
                break
        page.keyboard.press("Space")
    expect(page.get_by_role("heading", name="Di is stuck")).to_be_visible()


def test_the_order_out_is_tapped_in_and_can_be_corrected(phone, crew):
    crew.play("Ash Bo Cy", "Ash")
    page = phone(crew)
    page.goto(crew.page("log/"))
    page.locator("#extras summary").tap()
    for name in ("Cy", "Ash"):
        page.locator("#out-order").get_by_role("button", name=name).tap()
    stuckee(page, "Bo").tap()
    page.get_by_role("link", name="Correct it").tap()
    assert Game.objects.latest("pk").out_order == crew.ids("Cy Ash")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("Nothing to change")).to_be_visible()


@pytest.mark.parametrize("path", ["", "log/"])
def test_a_first_visit_transfers_at_most_30_kb(phone, crew, path):
    for loser in ("Ash", "Bo", "Cy"):
        crew.play("Ash Bo Cy Di Eve Flo", loser)
        crew.play("Ash Bo Cy", loser, at="2026-01-05T12:00Z")
    page = phone(crew, service_workers="block")
    page.goto(crew.page(path), wait_until="networkidle")
    sizes = page.evaluate(TRANSFERRED)
    assert all(sizes)
    assert sum(sizes) <= 30_000
