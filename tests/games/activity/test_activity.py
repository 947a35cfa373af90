"""The activity log stores what happened, and words it when it is read."""

import re
from datetime import date

import pytest

from games.book.corrections import correct_game
from games.models import Action
from games.players.services import update_player
from standings.crowns.overrides import name_king, withdraw_king
from standings.manage.forget.services import forget_player
from standings.manage.imports.services import undo_import
from standings.manage.league_settings import update_league
from standings.manage.merge.services import merge_players
from standings.seasons.services import add_season, remove_season
from standings.tab.services import clear_tab
from tests.crew import Crew
from tests.games.imports.files import send
from tests.markup import words
from tests.standings.exports.archive.conftest import exported, restored

JANUARY_5 = date(2026, 1, 5)


def told(crew):
    entries = crew.get("activity/")["results"]
    return [entry["summary"] for entry in reversed(entries) if entry["game"] is None]


@pytest.fixture
def crew(clock, db):
    """A league in which every kind of entry has been made, around a player called Jan."""
    crew = Crew("Jan's lot", ["Jan", "Janny", "Bo"], keeps_tab=True)
    league, jan, by = crew.league, crew.id("Jan"), crew.owner
    update_player(league, crew.id("Janny"), {"name": "J", "archived": True, "grade": 2}, by)
    update_player(league, crew.id("Bo"), {"name": "{name}", "born": date(1990, 1, 1)}, by)
    merge_players(league, crew.id("J"), jan, by)
    name_king(league, JANUARY_5, jan, "Jan fled", by)
    withdraw_king(league, JANUARY_5, by)
    remove_season(league, add_season(league, "Jan Cup", JANUARY_5, JANUARY_5, by).pk, by)
    update_league(league, {"coins": 4, "name": "Us", "crown_rule": "over_par"}, by)
    update_league(league, {"week_start_hour": 6, "left_handed": True}, by)
    crew.play("Jan {name}", "Jan", stake="tea")
    clear_tab(league, by)
    batch = send(crew, "date,players,loser\n" + "2026-03-02,Di/Cy,Di\n" * 2).json()["id"]
    crew.api.post(crew.route(f"imports/{batch}/undo/"))
    return crew


def test_each_entry_is_worded_and_stores_no_sentence(crew):
    assert told(crew) == [
        "Renamed Janny to J. Archived J. Changed J's grade.",
        "Renamed Bo to {name}. Changed {name}'s date of birth.",
        "Merged J into Jan.",
        "Jan, for 5 Jan – 11 Jan 2026: Jan fled",
        "5 Jan – 11 Jan 2026",
        "Added Jan Cup (5 Jan – 5 Jan 2026).",
        "Removed Jan Cup (5 Jan – 5 Jan 2026).",
        "Name: Jan's lot → Us. Crown rule: Worst loss rate → Most extra losses. Coins: 3 → 4.",
        "Week start hour: 00:00 → 06:00. Left handed: off → on.",
        "Marked 1 debt paid.",
        "2 games came in from a file.",
        "Removed 2 imported games.",
    ]
    assert set(crew.league.activity.values_list("summary", flat=True)) == {""}


def test_forgetting_jan_takes_their_names_and_leaves_january(crew):
    before = told(crew)
    forget_player(crew.league, crew.id("Jan"))
    assert told(crew) == [
        "Renamed Former player 1. Archived Former player 1. Changed Former player 1's grade.",
        before[1],
        "Merged two records of Former player 1.",
        "Former player 1, for 5 Jan – 11 Jan 2026: Former player 1 fled",
        "5 Jan – 11 Jan 2026",
        "Added Former player 1 Cup (5 Jan – 5 Jan 2026).",
        "Removed Former player 1 Cup (5 Jan – 5 Jan 2026).",
        before[7].replace("Jan's", "Former player 1's"),
        *before[8:],
        "They are now Former player 1.",
    ]


def test_a_restored_league_tells_the_same_of_players_who_have_new_ids(crew):
    archive = exported(crew)
    again = restored(archive)
    assert again.id("Jan") != crew.id("Jan")
    assert told(again) == told(crew) == [e["summary"] for e in archive["activity"] if not e["game"]]
    update_player(again.league, again.id("Jan"), {"name": "Janet"}, again.owner)
    assert "Merged J into Janet." in told(again)


@pytest.mark.parametrize(
    ("action", "stored", "after_forgetting"),
    [
        (Action.NAMED, "Jan, for 5 Jan – 11 Jan 2026: ask Jan",
         "Former player 1, for 5 Jan – 11 Jan 2026: ask Former player 1"),
        (Action.WITHDREW, "29 Dec 2025 – 4 Jan 2026", "29 Dec 2025 – 4 Jan 2026"),
        (Action.PLAYER, "Renamed Janny to J.", "Renamed Former player 1."),
        (Action.MERGED, "Merged J into Jan.", "Merged two records of Former player 1."),
    ],
)  # fmt: skip
def test_a_sentence_stored_by_the_first_release_is_shown_and_can_be_forgotten(
    crew, action, stored, after_forgetting
):
    crew.league.activity.create(action=action, summary=stored)
    assert told(crew)[-1] == stored
    forget_player(crew.league, crew.id("Jan"))
    assert told(crew)[-2] == after_forgetting


def test_forgetting_takes_a_name_out_of_somebody_elses_rename(crew):
    bo = crew.id("{name}")
    for name in ("Jan's brother", "Bob"):
        update_player(crew.league, bo, {"name": name}, crew.owner)
    forget_player(crew.league, crew.id("Jan"))
    assert "Renamed Former player 1's brother to Bob." in told(restored(exported(crew)))


def test_undoing_an_import_that_added_nothing_can_be_exported_and_restored(crew):
    undo_import(crew.league, crew.league.imports.create(status="done").pk)
    assert told(restored(exported(crew)))[-1] == "Removed 0 imported games."


def test_one_coin_is_not_plural(crew):
    game = crew.play("Jan {name}", "Jan")
    correct_game(crew.league, game.uuid, 1, {"coins": 1}, crew.owner)
    [change] = crew.get("activity/")["results"][0]["changes"]
    assert (change["before"], change["after"]) == (
        "military, 4 coins, left handed",
        "military, 1 coin, left handed",
    )


def test_pages_isolate_all_that_people_typed_in_history_and_the_api_has_plain_text(clock, db):
    sara, omar, noor, bold = "שרה", "عمر", "نور", "<b>דן"
    crew = Crew(players=[sara, omar, noor, bold, "דנה", "Eve"])
    league, by = crew.league, crew.owner
    game = crew.play([sara, omar, noor, bold], winner=noor, at="2026-03-03T10:00Z", note="שלום!")
    changes = {"players": crew.ids([omar, sara, noor, bold]), "note": "תודה!", "stake": "תה"}
    correct_game(league, game.uuid, 1, changes | {"out_order": crew.ids([noor])}, by)
    update_player(league, crew.id("דנה"), {"name": "דינה"}, by)
    merge_players(league, crew.id("דינה"), crew.id("Eve"), by)
    crew.api.patch(
        crew.route(f"players/{crew.id(sara)}/"), {"carried": {"wins": 7, "losses": 5}}, "json"
    )
    name_king(league, JANUARY_5, crew.id(omar), "סיבה", by)
    withdraw_king(league, JANUARY_5, by)
    add_season(league, "חורף", JANUARY_5, JANUARY_5, by)
    update_league(league, {"name": "ליגה"}, by)
    night = {"name": "גביע", "entrants": crew.ids([sara, omar, noor, bold])}
    assert crew.api.post(crew.route("championships/"), night, "json").status_code == 201

    reason = f"level with {omar} and {bold}, but"
    pages = {
        "activity/": "Renamed דנה to דינה.",
        f"games/{game.uuid}/": f"{sara}, {omar}, {noor}, {bold} → {omar}, {sara}, {noor}, {bold}",
        "kings/2026-03-02/": reason,
        "hall/": reason,
        "": reason,
    }
    for path, says in pages.items():
        main = crew.client_as(crew.member).get(crew.page(path)).text.split("<main")[1]
        assert says in words(main), path
        assert "<b>דן" not in main
        main = re.sub("<text .*?</text>", "", main, flags=re.DOTALL)  # a coin is a picture
        outside = re.sub('<bdi.*?</bdi>|<[^>]*dir="auto"[^>]*>[^<]*|<[^>]*>', "", main)
        assert re.findall("[\u0590-\u06ff]+", outside) == [], path
    for path in ("activity/", "crown/", "crowns/2026-03-02/", "export.json"):
        text = crew.api.get(crew.route(path)).getvalue().decode()
        assert sara in text
        assert not re.search("bdi>|[\u2066-\u2069]", text), path
