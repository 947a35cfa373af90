"""At the table, "Did you mean José?" needs no signal."""

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from games.players.services import update_player
from spoofleague.leagues.roster import roster_of
from tests.browser.screens import regain_signal, seated, stuckee, the_book_holds
from tests.crew import Crew
from tests.lookalikes import ALIKE, UNLIKE

pytestmark = pytest.mark.browser


@pytest.fixture
def crew(transactional_db):
    crew = Crew(players=["Ash", "José", "Zoë"])
    update_player(crew.league, crew.id("Zoë"), {"archived": True}, crew.owner)
    return crew


def add(page, typed):
    page.get_by_label("newcomer").fill(typed)
    page.get_by_role("button", name="Add").tap()


def test_the_log_screen_asks_about_each_doubtful_name(kept_page, crew):
    page = kept_page
    page.context.set_offline(True)
    page.reload()
    add(page, "Jose, Max, Zoe, A.sh")
    page.keyboard.press("Escape")
    expect(seated(page)).to_have_count(0)
    page.get_by_role("button", name="Add").tap()
    for answer in ("Yes, José", "Yes, Zoë", "No, A.sh is somebody else"):
        page.get_by_role("dialog").get_by_role("button", name=answer).tap()
    expect(seated(page)).to_have_text(["José", "Max", "Zoë", "A.sh"])
    stuckee(page, "José").tap()
    page.context.set_offline(False)
    regain_signal(page)
    the_book_holds(page, crew, "José")
    assert [p.name for p in roster_of(crew.league).players] == ["Ash", "José", "Zoë", "Max", "A.sh"]


def test_the_referee_asks_too(kept_page, crew):
    page = kept_page
    page.context.set_offline(True)
    page.goto(crew.page("referee/"))
    add(page, "Zoe")
    page.get_by_role("button", name="Yes, Zoë").tap()
    page.get_by_role("button", name="Ash").tap()
    page.get_by_label("newcomer").fill("jose")
    page.get_by_role("button", name="Start with 2 players").tap()
    page.get_by_role("button", name="Yes, José").tap()
    expect(page.locator("#playing")).to_contain_text("José")
    expect(page.locator("#chips .new")).to_have_count(0)


def test_a_phone_finds_the_same_names_alike_as_the_server(page):
    are_alike = """async ([script, pairs]) => {
      const { likeness } = await import(script);
      return pairs.filter(([one, other]) => likeness(one) === likeness(other));
    }"""
    alike = page.evaluate(are_alike, [static("games/lookalikes.js"), ALIKE + UNLIKE])
    assert [tuple(pair) for pair in alike] == ALIKE
