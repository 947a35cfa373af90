"""A name that came with a game goes with it, and a name with a comma is never taken for two."""

from datetime import date
from uuid import uuid4

import pytest

from games.book.corrections import restore_game, void_game
from games.championships.services import start_championship
from games.models import Game
from spoofleague.leagues.text import split_names
from standings.crowns.copied_kings import copy_king
from standings.crowns.overrides import name_king
from standings.exports.archive.reader import open_archive
from standings.exports.archive.services import restore_league
from standings.join.services import claim_name
from standings.manage.merge.services import merge_players
from tests.crew import PLAYERS, Crew
from tests.games.imports.files import send
from tests.standings.exports.archive.conftest import crew_of


def request_with(crew, name, **more):
    return {"id": uuid4(), "players": [crew.id("Ash"), -1], "loser": -1, "newcomers": [name]} | more


def log_with(crew, name, **more):
    reply = crew.api.post(crew.route("games/"), request_with(crew, name, **more))
    assert reply.status_code == 201, reply.text
    return Game.objects.get(uuid=reply.json()["id"])


def added(crew):
    players = crew.get("players/")["results"]
    return [(p["name"], p["guest"], p["archived"]) for p in players if p["name"] not in PLAYERS]


@pytest.mark.parametrize("way", ["page", "undo", "undo first", "correction"])
def test_a_mistyped_newcomer_goes_with_their_game_and_nobody_else_does(crew, member, way):
    request = request_with(crew, "Dnaa", players=[-2, -1], newcomers=["Dnaa", "ash"])
    if way != "undo first":
        crew.api.post(crew.route("games/"), request)
    if way == "page":
        member.post(crew.page(f"games/{request['id']}/void/"))
    elif way == "correction":
        changes = {"revision": 1, "players": crew.ids("Ash Bo"), "loser": crew.id("Bo")}
        crew.api.patch(crew.route(f"games/{request['id']}/"), changes)
    else:
        crew.api.post(crew.route("games/"), request | {"undo": True})
    listed = [(p["name"], p["archived"]) for p in crew.get("players/")["results"]]
    assert listed == [(name, False) for name in PLAYERS]
    for path in ("players/", "log/", f"log/?again={request['id']}", "referee/", "you/name/"):
        assert "Dnaa" not in member.get(crew.page(path)).text, path
    assert "Dnaa" in member.get(crew.page(f"games/{request['id']}/")).text


@pytest.mark.parametrize("way", ["restore", "table", "old id", "players", "join", "import"])
def test_a_dropped_name_comes_back_as_the_same_player(crew, member, way):
    game = log_with(crew, "Dana", guests=["Dana"])
    void_game(crew.league, game.uuid)
    assert "Dana" in member.get(crew.page(f"games/{game.uuid}/edit/")).text
    if way == "restore":
        restore_game(crew.league, game.uuid)
    elif way == "table":
        log_with(crew, "Dana")
    elif way == "old id":
        crew.api.post(crew.route("games/"), {"players": game.lineup, "loser": game.decided})
    elif way == "players":
        member.post(crew.page("players/"), {"name": "Dana"})
    elif way == "import":
        send(crew, "date,players,loser\n2026-03-03,Ash; Dana,Dana")
    else:
        member.post(crew.page("you/name/"), {"new_name": "Dana"})
    assert added(crew) == [("Dana", way in ("restore", "old id"), False)]
    assert crew.id("Dana") == game.decided


def test_a_player_can_be_renamed_to_a_dropped_name_and_its_game_still_restored(crew):
    game = log_with(crew, "Bob")
    void_game(crew.league, game.uuid)
    assert (
        crew.api.patch(crew.route(f"players/{crew.id('Bo')}/"), {"name": "Bob"}).status_code == 200
    )
    restore_game(crew.league, game.uuid)
    assert [name for name, *_ in added(crew)] == ["Bob", f"Bob #{game.decided}"]


@pytest.mark.parametrize("tie", ["game", "member", "edit", "totals", "merge", "crown", "cup"])
def test_a_newcomer_whom_anything_else_keeps_in_the_league_stays(clock, crew, tie):
    game = log_with(crew, "Dana")
    dana, route = game.decided, crew.route(f"players/{game.decided}/")
    {
        "game": lambda: crew.play("Bo Dana", "Bo"),
        "member": lambda: claim_name(crew.member, dana),
        "edit": lambda: crew.api.patch(route, {"grade": 3}),
        "totals": lambda: crew.api.patch(route, {"carried": {"wins": 1, "losses": 0}}),
        "merge": lambda: merge_players(crew.league, crew.id("Flo"), dana),
        "crown": lambda: name_king(crew.league, date(2026, 3, 2), dana, "Agreed", crew.owner),
        "cup": lambda: start_championship(crew.league, "Cup", crew.ids("Ash Bo Cy Dana"), 4, None),
    }[tie]()
    void_game(crew.league, game.uuid)
    assert added(crew) == [("Dana", False, False)]


def test_a_page_takes_no_new_name_that_a_list_would_split(crew, owner, client):
    pages = [
        (client, f"/join/{crew.league.invite_code}/", "new_name"),
        (owner, crew.page("you/name/"), "new_name"),
        (owner, crew.page("players/"), "name"),
        (owner, crew.page(f"players/{crew.id('Bo')}/edit/"), "name"),
    ]
    for browser, path, field in pages:
        for name in ("Zed, Yan", "Zed;Yan", "泽、燕"):
            reply = browser.post(path, {field: name})
            assert (reply.status_code, "no comma or semicolon" in reply.text) == (400, True)
    assert added(crew) == []


def test_such_a_name_that_is_stored_already_stays_usable(db):
    crew = Crew(players=["Ash", "Zed, Yan"])
    log_with(crew, "Lee, Jo")  # from a phone's queue
    crew = crew_of(
        restore_league(open_archive(crew.api.get(crew.route("export.json")).getvalue())).league
    )
    owner, zed = crew.client_as(crew.owner), crew.id("Zed, Yan")
    assert owner.post(crew.page("you/name/"), {"new_name": "zed, yan"}).status_code == 302
    edit = {"name": "Zed, Yan", "grade": 2}
    assert owner.post(crew.page(f"players/{zed}/edit/"), edit).status_code == 302
    typed = {"id": uuid4(), "newcomer": "Lee, Jo, Gus, zed,yan", "decided": zed}
    owner.post(crew.page("log/"), typed)
    assert set(crew.records()) == {"Ash", "Lee, Jo", "Gus", "Zed, Yan"}


def test_the_longest_whole_name_is_the_one_meant():
    whole = ["A, B", "A, B, C"]
    assert split_names("a; b, c, A, B, A", whole) == ["A, B, C", "A, B", "A"]


def test_a_dropped_newcomer_comes_in_from_a_sheet_with_no_question(crew):
    void_game(crew.league, log_with(crew, "Dana").uuid)
    assert send(crew, b"date,players,loser\n2026-03-03,Ash; Dana,Dana").json()["imported"] == 1
    assert added(crew) == [("Dana", False, False)]


def test_a_dropped_newcomer_who_is_given_games_by_a_merge_is_listed(crew):
    game = log_with(crew, "Dana")
    void_game(crew.league, game.uuid)
    crew.play("Ash Flo", "Flo")
    flo = crew.id("Flo")
    crew.api.patch(crew.route(f"players/{flo}/"), {"archived": True})
    merge_players(crew.league, flo, game.decided)
    assert added(crew) == [("Dana", False, True)]


def test_a_whiteboards_king_is_neither_dropped_nor_ticked_as_a_guest(crew):
    game = log_with(crew, "Dana")
    copy_king(crew.league, game.decided, crew.owner)
    void_game(crew.league, game.uuid)
    assert added(crew) == [("Dana", False, False)]
    log_with(crew, "Dana", guests=["Dana"])
    assert added(crew) == [("Dana", False, False)]
