"""A tab starts on the day on which it is turned on, unless an owner asks for older stakes."""

from datetime import UTC, date, datetime, timedelta

import pytest

from games.book.corrections import correct_game, void_game
from standings.manage.league_settings import update_league
from tests.crew import Crew
from tests.markup import hidden_fields, words
from tests.standings.derived import assert_equals_a_rebuild
from tests.standings.exports.archive.conftest import exported, restored
from tests.standings.manage.test_league_settings import SETTINGS
from tests.standings.tab.test_tab import balances, copy_game, debts, paid, work_of

TODAY, OLD, OLDER = ("Bo", "today"), ("Cy", "old"), ("Di", "older")
THIS_MORNING = datetime(2026, 3, 11, 9, tzinfo=UTC)


@pytest.fixture
def crew(clock, db):
    crew = Crew()
    crew.play("Ash Di", "Di", "2026-02-01T20:00", stake="older", amount_cents=400)
    crew.old = crew.play("Ash Cy", "Cy", "2026-03-10T23:59", stake="old", amount_cents=200)
    crew.play("Ash Bo", "Bo", "2026-03-11T00:00", stake="today", amount_cents=100)
    return crew


def change(crew, **settings):
    reply = crew.api.patch(crew.route(), settings, format="json")
    assert reply.status_code == 200, reply.content
    return reply.json()


def test_turning_it_on_starts_it_from_today(crew):
    assert change(crew, keeps_tab=True)["tab_starts_on"] == "2026-03-11"
    assert (debts(crew), balances(crew)) == ([TODAY], {"Bo": "-1.00", "Ash": "1.00"})
    assert [game["owed"] for game in crew.get("games/")["results"]] == [True, False, False]
    assert crew.api.post(paid(crew, crew.old)).status_code == 409
    assert_equals_a_rebuild(crew)


@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize(
    ("start", "owed", "to_ash"),
    [("2026-03-10", [TODAY, OLD], "3.00"), (None, [TODAY, OLD, OLDER], "7.00")],
)
def test_an_owner_asks_for_older_stakes_at_once_or_later(crew, at_once, start, owed, to_ash):
    if not at_once:
        change(crew, keeps_tab=True)
    elif start is None:
        start = "2026-01-01"  # the null that was read means no choice
    change(crew, keeps_tab=True, tab_starts_on=start)
    assert (debts(crew), balances(crew)["Ash"]) == (owed, to_ash)


def test_a_league_that_keeps_a_tab_already_has_every_stake_on_it(clock, db):
    crew = Crew(keeps_tab=True)
    crew.play("Ash Cy", "Cy", "2026-03-01T20:00", stake="old")
    assert change(crew, keeps_tab=True, coins=4)["tab_starts_on"] is None
    assert debts(crew) == [OLD]


def test_settings_that_are_read_and_sent_back_start_it_today(crew):
    change(crew, **crew.get("") | {"keeps_tab": True})
    assert debts(crew) == [TODAY]


@pytest.mark.parametrize("missed_a_stake", [False, True])
def test_turned_off_and_on_it_carries_on_unless_it_missed_a_stake(clock, crew, missed_a_stake):
    change(crew, keeps_tab=True, tab_starts_on="2026-03-01")
    change(crew, keeps_tab=False)
    clock.shift(timedelta(hours=1))
    if missed_a_stake:
        crew.play("Ash Eve", "Eve", stake="unseen")
    clock.shift(timedelta(days=1))
    change(crew, keeps_tab=True)
    assert debts(crew) == ([] if missed_a_stake else [TODAY, OLD])


def test_a_new_calendar_drops_no_debt(crew):
    change(crew, keeps_tab=True)
    assert change(crew, week_start_hour=6)["tab_starts_on"] == "2026-03-10"
    assert TODAY in debts(crew)
    assert_equals_a_rebuild(crew)


def test_today_is_the_leagues_day_by_its_new_calendar(crew):
    assert change(crew, keeps_tab=True, week_start_hour=13)["tab_starts_on"] == "2026-03-10"
    assert balances(crew)["Ash"] == "3.00"
    change(crew, week_start_hour=0, tab_starts_on="2026-03-11")
    assert balances(crew)["Ash"] == "1.00"


def test_a_preview_gives_the_first_day_and_saves_nothing(crew):
    preview = crew.api.patch(crew.route("?dry_run=true"), {"keeps_tab": True}, format="json")
    assert (preview.json()["tab_starts_on"], crew.league.tab_starts_on) == ("2026-03-11", None)


@pytest.mark.parametrize("start", ["0001-01-01", "2026-03-12", "9999-12-31", "soon"])
def test_a_day_that_cannot_be_is_refused(crew, start):
    reply = crew.api.patch(crew.route(), {"tab_starts_on": start}, format="json")
    assert (reply.status_code, list(reply.json())) == (400, ["tab_starts_on"])


def test_balances_follow_games_on_either_side_of_the_first_day(crew):
    change(crew, keeps_tab=True)
    late = crew.play("Ash Eve", "Eve", "2026-03-09T20:00", amount_cents=800)
    assert balances(crew)["Ash"] == "1.00"
    void_game(crew.league, late.uuid)
    correct_game(crew.league, crew.old.uuid, 1, {"played_at": THIS_MORNING}, None)
    assert balances(crew)["Ash"] == "3.00"
    assert_equals_a_rebuild(crew)


def test_clearing_the_tab_leaves_older_stakes_unpaid(crew):
    change(crew, keeps_tab=True)
    assert crew.api.post(crew.route("tab/clear/")).json() == {"cleared": 1}
    change(crew, tab_starts_on=None)
    assert (debts(crew), balances(crew)["Ash"]) == ([OLD, OLDER], "6.00")


@pytest.mark.parametrize("way", ["an earlier start", "a corrected time"])
def test_clearing_is_refused_if_an_older_stake_came_on_the_tab_unseen(crew, way):
    change(crew, keeps_tab=True)
    as_of = crew.get("tab/")["as_of"]
    if way == "an earlier start":
        change(crew, tab_starts_on="2026-03-10")
    else:
        correct_game(crew.league, crew.old.uuid, 1, {"played_at": THIS_MORNING}, None)
    reply = crew.api.post(crew.route(f"tab/clear/?as_of={as_of}"))
    assert (reply.status_code, "Cy owes Ash: old" in reply.text) == (409, True)


@pytest.mark.parametrize(
    ("typed", "start"),
    [("2026-03-11", date(2026, 3, 11)), ("2026-03-01", date(2026, 3, 1)), ("", None)],
)
def test_the_settings_offer_today_and_take_another_day_or_none(crew, owner, typed, start):
    page = owner.get(crew.page("settings/"))
    assert 'name="tab_starts_on" value="2026-03-11"' in page.text
    sent = hidden_fields(page) | SETTINGS | {"week_start_hour": 0, "keeps_tab": "on"}
    owner.post(crew.page("settings/"), sent | {"tab_starts_on": typed})
    assert (crew.league.keeps_tab, crew.league.tab_starts_on) == (True, start)


def test_saving_other_settings_leaves_the_first_day_alone(crew, owner):
    sent = SETTINGS | {"week_start_hour": 0, "tab_starts_on": "2026-03-01"}
    owner.post(crew.page("settings/"), sent)
    assert crew.league.tab_starts_on is None
    change(crew, keeps_tab=True)
    owner.post(crew.page("settings/"), SETTINGS | {"week_start_hour": 0, "keeps_tab": "on"})
    assert crew.league.tab_starts_on == date(2026, 3, 11)


def test_the_pages_say_what_is_left_out(crew, owner, member):
    def said(client, path):
        return words(client.get(crew.page(path)).text)

    change(crew, keeps_tab=True)
    assert "Stakes from before 11 Mar 2026 are not on the tab." in said(member, "tab/")
    assert ["Add older stakes" in said(each, "tab/") for each in (owner, member)] == [True, False]
    old_game = said(member, f"games/{crew.old.uuid}/")
    assert ("This game is not on the tab" in old_game, "Mark paid" in old_game) == (True, False)
    assert "Tab starts on: the first game → 11 Mar 2026." in said(member, "activity/")
    change(crew, tab_starts_on="2026-01-01")
    assert "Stakes from before" not in said(member, "tab/")


def test_the_first_day_and_the_older_stakes_travel_in_the_leagues_file(crew):
    change(crew, keeps_tab=True)
    moved = restored(exported(crew))
    assert (debts(moved), balances(moved)["Ash"]) == ([TODAY], "1.00")
    update_league(moved.league, {"tab_starts_on": None})
    assert debts(moved) == [TODAY, OLD, OLDER]


def test_a_file_without_a_first_day_has_every_stake_on_its_tab(crew):
    change(crew, keeps_tab=True)
    archive = exported(crew)
    del archive["league"]["tab_starts_on"]
    assert debts(restored(archive)) == [TODAY, OLD, OLDER]


@pytest.mark.parametrize("query", ["", "?player={cy}"])
def test_listing_games_takes_no_query_for_each_debt(crew, query):
    path = crew.route("games/" + query.format(cy=crew.id("Cy")))
    few, _ = work_of(crew.api, path)
    for _ in range(3):
        crew.play("Ash Cy", "Cy", stake="more")
    assert work_of(crew.api, path)[0] == few


def test_the_tab_costs_the_same_however_many_older_stakes_there_are(crew, member):
    change(crew, keeps_tab=True)
    few = work_of(member, crew.page("tab/"))
    copy_game(crew.old, 500)
    assert work_of(member, crew.page("tab/")) == few
