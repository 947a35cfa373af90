"""Nobody is cleared of a debt that they did not pay, by a correction or by an old page."""

import re

import pytest

from games.book.corrections import correct_game, restore_game, tick_off, void_game
from games.book.forms import CorrectionForm
from standings.manage.merge.services import merge_players
from standings.tallies.recounts import rebuild_standings
from tests.crew import Crew
from tests.markup import hidden_fields, words
from tests.standings.tab.test_tab import balances, debts, paid


@pytest.fixture
def crew(db):
    return Crew(keeps_tab=True)


@pytest.fixture
def game(crew):
    return crew.play("Ash Bo Cy", "Bo", stake="tea", amount_cents=150)


def correct(crew, game, **changes):
    game.refresh_from_db()
    return correct_game(crew.league, game.uuid, game.revision, changes, crew.owner, still_paid=True)


def history(crew, game):
    return [entry["action"] for entry in crew.get(f"games/{game.uuid}/history/")["results"]]


def save(client, crew, game, **typed):
    game.refresh_from_db()
    form = CorrectionForm.initial_for(crew.league, game) | typed
    return client.post(crew.page(f"games/{game.uuid}/edit/"), form)


def test_the_screen_asks_only_when_a_paid_debt_becomes_another(crew, member):
    def asks(ticked=True, **typed):
        game = crew.play("Ash Bo Cy", "Bo", stake="tea", amount_cents=150)
        tick_off(crew.league, game.uuid, paid=ticked)
        reply = save(member, crew, game, **typed)
        assert ("corrected" in history(crew, game)) == (reply.status_code == 302)
        return "Is it still paid?" in reply.text

    assert asks(decided=crew.id("Cy"))
    assert asks(amount="2")
    assert asks(amount="")
    assert asks(stake="coffee")
    assert asks(players=crew.ids("Ash Bo Di"))
    assert not asks(ticked=False, decided=crew.id("Cy"))
    assert not asks(note="rain", played_at="2026-01-05T12:00", out_order=crew.ids("Cy"))
    assert not asks(kind="prize")
    assert not asks(stake="", amount="")


@pytest.mark.parametrize(
    ("answer", "line", "owed"),
    [("true", "paid", {}), ("false", "unpaid", {"Dana": "-4.50", "Ash": "1.50"})],
)
def test_either_answer_saves_the_correction_and_is_in_the_history(
    crew, game, member, answer, line, owed
):
    tick_off(crew.league, game.uuid)
    question = save(member, crew, game, newcomer="Dana", decided=-1, note="<b>")
    assert "Marked paid Bo owes Ash, Cy: tea, 1.50 each" in words(question.text)
    assert "your correction Dana owes Ash, Bo, Cy: tea, 1.50 each" in words(question.text)
    assert not crew.league.players.filter(name="Dana").exists()

    path, form = crew.page(f"games/{game.uuid}/edit/"), hidden_fields(question)
    assert member.post(path, form | {"add": "back"}).context["decided"] == "-1"
    replies = [member.post(path, form | {"still_paid": answer}) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [302, 409]
    assert history(crew, game) == [line, "corrected", "paid", "logged"]
    assert crew.get(f"games/{game.uuid}/")["note"] == "<b>"
    counted = balances(crew)
    assert {name: counted[name] for name in counted if name in ("Dana", "Ash")} == owed
    rebuild_standings(crew.league)
    assert balances(crew) == counted


@pytest.mark.parametrize(
    ("body", "owed", "lines"),
    [
        ({"amount": "2"}, True, ["unpaid", "corrected"]),
        ({"stake": "coffee", "still_paid": None}, True, ["unpaid", "corrected"]),
        ({"note": "rain"}, False, ["corrected"]),
        ({"amount": "2", "still_paid": True}, False, ["paid", "corrected"]),
        ({"amount": "2", "still_paid": False}, True, ["unpaid", "corrected"]),
        ({"note": "rain", "still_paid": False}, False, ["corrected"]),
    ],
)
def test_a_paid_debt_that_changes_is_owed_again_unless_the_api_is_told(
    crew, game, body, owed, lines
):
    tick_off(crew.league, game.uuid)
    reply = crew.api.patch(crew.route(f"games/{game.uuid}/"), {"revision": 2, **body}).json()
    assert (reply["owed"], reply["revision"]) == (owed, 2 + len(lines))
    assert history(crew, game) == [*lines, "paid", "logged"]


@pytest.mark.parametrize("path", ["tab/", "games/{}/"])
@pytest.mark.parametrize("step", ["paid", "owed"])
def test_an_old_page_marks_no_other_debt_and_says_what_changed(crew, game, member, path, step):
    tick_off(crew.league, game.uuid, paid=step == "owed")
    shown = hidden_fields(member.get(crew.page(path.format(game.uuid))))
    correct(crew, game, loser=crew.id("Cy"))
    correct(crew, game, stake="<b>")
    before = history(crew, game)
    page = words(member.post(crew.page(f"tab/{game.uuid}/{step}/"), shown, follow=True).text)
    assert "You saw “Bo owes Ash, Cy: tea, 1.50 each”" in page
    assert "It is now “Cy owes Ash, Bo: <b>, 1.50 each”" in page
    assert history(crew, game) == before


def test_an_old_page_marks_the_same_debt_once_whatever_else_has_changed(crew, game, member):
    shown = hidden_fields(member.get(crew.page("tab/")))
    correct(crew, game, note="rain", players=crew.ids("Cy Bo Ash"))
    merge_players(crew.league, crew.id("Bo"), crew.id("Di"))
    for _ in range(2):
        reply = member.post(crew.page(f"tab/{game.uuid}/paid/"), shown, follow=True)
        assert "Marked paid: Di owed: tea" in words(reply.text)
    assert history(crew, game).count("paid") == 1


def test_an_old_page_does_not_clear_debts_that_it_never_showed(crew, game, owner):
    voided, settled = (crew.play("Di Eve", "Di", stake=stake) for stake in ("pie", "jam"))
    void_game(crew.league, voided.uuid)
    tick_off(crew.league, settled.uuid)
    link = re.search(r'href="([^"]+/clear/[^"]*)"', owner.get(crew.page("tab/")).text)[1]
    correct(crew, game, amount_cents=900)
    restore_game(crew.league, voided.uuid)
    tick_off(crew.league, settled.uuid, paid=False)
    crew.play("Ash Flo", "Flo", stake="cake")
    page = words(owner.post(link, hidden_fields(owner.get(link)), follow=True).text)
    assert "9.00 each”; “Di owes Eve: pie”; “Di owes Eve: jam”; and 1 more." in page
    assert len(debts(crew)) == 4


def test_clearing_goes_ahead_if_nothing_more_is_owed_and_twice_is_harmless(crew, game, owner):
    other = crew.play("Di Eve", "Di", stake="pie")
    shown = hidden_fields(owner.get(crew.page("tab/clear/")))
    tick_off(crew.league, other.uuid)
    correct(crew, game, note="rain")
    crew.play("Ash Bo", "Bo")
    for _ in range(2):
        assert "The tab is cleared" in owner.post(crew.page("tab/clear/"), shown, follow=True).text
    assert debts(crew) == []


def test_a_script_can_ask_for_the_same_guard(crew, game):
    def statuses(as_of):
        marking, clearing = (
            f"{route}?as_of={as_of}" for route in (paid(crew, game), crew.route("tab/clear/"))
        )
        replies = crew.api.post(marking), crew.api.delete(marking), crew.api.post(clearing)
        return [reply.status_code for reply in replies]

    old = crew.get("tab/")["as_of"]
    correct(crew, game, loser=crew.id("Cy"))
    assert statuses(old) == [409] * 3
    for bad in ("", "soon", "-1", "9" * 30):
        assert statuses(bad) == [400] * 3
    assert debts(crew) == [("Cy", "tea")]
    fresh = f"?as_of={crew.get('tab/')['as_of']}"
    assert crew.api.post(crew.route(f"tab/clear/{fresh}")).json() == {"cleared": 1}
    assert crew.api.delete(paid(crew, game) + fresh).json()["owed"] is True
    assert crew.api.post(paid(crew, game) + fresh).json()["owed"] is False
