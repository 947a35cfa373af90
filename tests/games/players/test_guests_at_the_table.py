"""Adding a guest with a game, and which guests the seating screens show."""

import re
from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import pytest

from games.book.corrections import void_game
from games.book.drafts import GameDraft
from games.book.forms import CorrectionForm
from spoofleague.leagues.roster import add_players
from standings.crowns.overrides import name_king
from standings.manage.guest.services import make_regular
from tests.crew import Crew
from tests.markup import squeezed
from tests.standings.tab.test_tab import copy_game, work_of


def guests(crew):
    return sorted(crew.league.players.filter(guest=True).values_list("name", flat=True))


def in_view(reply):
    return [chip["player"].name for chip in reply.context["chips"] if not chip["away"]]


def seated(reply):
    return [chip["player"].name for chip in reply.context["chips"] if chip["seated"]]


def tick(crew, name, **more):
    game = {"players": [crew.id("Flo"), -1], "loser": -1, "newcomers": [name], "guests": [name]}
    return crew.api_as(crew.member).post(crew.route("games/"), game | more).json()


def test_only_a_ticked_name_that_is_at_the_table_becomes_a_guest(crew):
    game = {"id": uuid4(), "players": [-1, -2, -3], "loser": -1}
    game |= {"newcomers": ["Gus", "Hal", "ash", "Ivy"], "guests": ["GUS", "Ash", "Ivy"]}
    assert [crew.api.post(crew.route("games/"), game).status_code for _ in range(2)] == [201, 200]
    assert (guests(crew), crew.league.players.count()) == (["Ash", "Gus"], 8)


def test_the_tick_holds_for_a_player_whose_games_are_all_todays(clock, crew):
    crew.play("Ash Bo", "Ash", "2026-03-11T02:00")
    void_game(crew.league, crew.play("Ash Bo", "Ash", "2026-03-02T12:00").uuid)
    assert "notices" not in tick(crew, "ash")
    assert "notices" not in tick(crew, "Ash")
    assert guests(crew) == ["Ash"]
    changes = [each for each in crew.get("activity/")["results"] if each["action"] == "guest"]
    assert [(each["by"], each["summary"]) for each in changes] == [
        ("Member 2", "Made Ash a guest.")
    ]


def test_anybody_else_stays_a_regular_and_is_said_to(clock, crew, member):
    crew.play("Ash Eve", "Ash", "2026-03-10T23:00")
    crew.api.patch(crew.route(f"players/{crew.id('Bo')}/"), {"carried": {"wins": 0, "losses": 1}})
    name_king(crew.league, date(2026, 3, 2), crew.id("Cy"), "Agreed", crew.owner)
    [gus] = add_players(crew.league, ["Gus"], guest=True)
    make_regular(crew.league, gus.pk)
    reasons = {
        "Ash": "played on an",
        "Bo": "totals",
        "Cy": "been made king",
        "Gus": "been made one",
    }
    for name, reason in reasons.items():
        [notice] = tick(crew, name)["notices"]
        assert notice.startswith(f"{name} stays a regular, having {reason}")
    form = {"id": uuid4(), "players": [crew.id("Di"), -1], "decided": -1}
    page = member.post(crew.page("log/"), form | {"newcomers": "Bo", "guests": "Bo"}, follow=True)
    assert "Bo stays a regular" in page.text
    assert (guests(crew), crew.kings()["2026-03-02"]) == ([], "Cy")


def test_a_tick_just_after_the_weeks_end_decides_that_week_again(clock, crew):
    clock.move_to(datetime(2026, 3, 16, 1, tzinfo=UTC))
    for loser in ("Ash", "Ash", "Bo"):
        crew.play("Ash Bo", loser, "2026-03-15T23:00")
    assert crew.kings() == {"2026-03-09": "Ash"}
    tick(crew, "Ash")
    assert (guests(crew), crew.kings()) == (["Ash"], {"2026-03-09": "Bo"})
    assert crew.league.king_id == crew.id("Bo")
    assert crew.records(period="all") == {"Bo": (3, 1), "Flo": (1, 0)}


def test_a_guest_who_is_no_newcomer_is_refused(crew):
    game = {"players": [crew.id("Ash"), -1], "loser": -1, "newcomers": ["Gus"], "guests": ["Guss"]}
    reply = crew.api.post(crew.route("games/"), game)
    assert (reply.status_code, list(reply.json())) == (400, ["guests"])
    assert crew.league.players.count() == 6


def test_a_request_without_guests_has_the_fingerprint_that_it_always_had():
    for said in ({}, {"guests": []}):
        draft = GameDraft([1, -1], loser=-1, newcomers=["Dana"], **said)
        assert draft.fingerprint() == "19e8b9a40c48d9aadc9de6a5cc87ae13"


def test_forms_and_corrections_add_guests_too(crew, member):
    form = {"id": uuid4(), "players": [crew.id("Ash"), -1], "newcomers": "Gus", "guests": "Gus"}
    typing = member.post(crew.page("log/"), form | {"add": "1", "newcomer": "Hal"})
    assert re.findall(r'name="guests" value="(\w+)" checked', squeezed(typing)) == ["Gus"]
    member.post(crew.page("log/"), form | {"decided": -1})
    game = crew.play("Ash Bo", "Bo")
    form = CorrectionForm.initial_for(crew.league, game) | {"amount": ""}
    member.post(crew.page(f"games/{game.uuid}/edit/"), form | {"newcomer": "Hal", "guests": "Hal"})
    body = {"revision": 2, "players": [crew.id("Bo"), -1], "newcomers": ["Ivy"], "guests": ["Ivy"]}
    crew.api.patch(crew.route(f"games/{game.uuid}/"), body)
    assert guests(crew) == ["Gus", "Hal", "Ivy"]


@pytest.mark.parametrize("hour", [0, 6])
def test_a_guest_is_in_view_until_the_morning_after_their_game(clock, db, hour):
    crew = Crew(players=["Ash", "Zed"], week_start_hour=hour)
    add_players(crew.league, ["Gus", "Hal", "Ivy"], guest=True)
    crew.play("Ash Gus", "Gus", "2026-03-11T06:00")
    void_game(crew.league, crew.play("Ash Ivy", "Ivy").uuid)
    early = crew.play("Ash Zed Hal", "Hal", "2026-03-11T05:59")
    owner = crew.client_as(crew.owner)
    page = owner.get(crew.page("log/"))
    assert (in_view(page), seated(page)) == (["Ash", "Zed", "Gus"], ["Ash", "Zed"])
    for path in (f"games/{early.uuid}/edit/", f"log/?again={early.uuid}"):
        assert seated(owner.get(crew.page(path))) == ["Ash", "Zed", "Hal"]
    assert seated(owner.post(crew.page("log/"), {"add": "1", "newcomer": "ivy"})) == ["Ivy"]
    clock.shift(timedelta(hours=17))
    assert in_view(owner.get(crew.page("log/"))) == ["Ash", "Zed", "Gus"]
    clock.shift(timedelta(hours=1))
    assert in_view(owner.get(crew.page("log/"))) == ["Ash", "Zed"]


@pytest.mark.parametrize("path", ["log/", "referee/"])
def test_old_guests_make_no_crowd_and_old_games_no_work(clock, crew, owner, path):
    add_players(crew.league, [f"Visitor {n}" for n in range(20)], guest=True)
    game = crew.play("Ash Bo", "Bo", "2026-03-01T12:00")
    copy_game(game, 5)
    few = work_of(owner, crew.page(path))
    game.played_at -= timedelta(days=1)
    copy_game(game, 500)
    assert work_of(owner, crew.page(path)) == few
    assert 'class="roster "' in owner.get(crew.page(path)).text  # and not "roster crowd"
