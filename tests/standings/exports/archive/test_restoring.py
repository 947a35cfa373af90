import io
import json
import os
import re
import subprocess
import sys
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from games.book.drafts import GameDraft
from games.book.services import record_game
from games.models import Seat
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import add_players, roster_of
from standings.crowns.signals import king_changed
from standings.exports.archive import reader
from standings.join.services import claim_name, join_league
from standings.manage.deletion import delete_league
from tests.crew import Crew
from tests.standings.exports.archive.conftest import crew_of, exported, restored
from tests.stored.league import LAST_DAY, REFEREED, RETRIED, full_league

WEEKS = ["2025-02-17", "2025-02-24", "2025-03-03", "2025-03-10", "2025-03-17"]


def all_that_is_shown(crew):
    paths = ["players/", "crown/", "crowns/", "activity/", "tab/", f"games/{RETRIED}/history/"]
    return [
        *(crew.get(path) for path in paths),
        *(crew.get(f"crowns/{week}/") for week in WEEKS),
        *(crew.get("standings/", date=week) for week in WEEKS),
        crew.get("standings/", period="all"),
        crew.get("games/", voided=True),
    ]


def without_ids(value):
    if isinstance(value, list):
        return [without_ids(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {k: without_ids(v) for k, v in value.items() if k not in ("id", "out", "gloated")}


def moved_away(crew):
    archive = exported(crew)
    delete_league(crew.league, crew.league.name)
    return archive


def test_a_restored_league_shows_and_exports_the_same(crew, monkeypatch):
    monkeypatch.setattr(reader, "ROWS_A_BATCH", 3)
    shown, king = all_that_is_shown(crew), crew.league.king_id
    seats = Seat.objects.values_list("game__uuid", "player", "lost")
    seated = set(seats.all())
    archive = moved_away(crew)
    again = restored(archive)
    assert exported(again) == archive
    assert all_that_is_shown(again) == shown
    assert (again.slug, again.league.king_id) == (crew.slug, king)
    assert set(seats.all()) == seated


def test_beside_the_original_it_gets_a_new_slug_and_new_ids_in_the_same_order(crew):
    archive = exported(crew)
    copy = restored(archive)
    assert copy.slug != crew.slug
    shown = without_ids(all_that_is_shown(crew))
    [cup], [its_copy] = (each.get("championships/")["results"] for each in (crew, copy))
    assert its_copy["champion"] == copy.id(roster_of(crew.league).names[cup["champion"]])
    assert copy.get(f"games/{REFEREED}/")["rounds"][1] == {"out": None, "gloated": copy.id("Ash")}
    assert exported(crew) == archive
    delete_league(crew.league, crew.league.name)
    assert without_ids(all_that_is_shown(copy)) == shown  # so nothing pointed at the original


def test_a_new_id_never_takes_the_place_of_an_old_one(db):
    crew = Crew(players=["Ash", "Bo"])
    archive = exported(crew)
    archive["players"][1]["id"] += 2  # Ash's id is taken, and Bo's would soon be handed out
    assert min(restored(archive).ids("Ash Bo")) > archive["players"][1]["id"]


def test_ids_that_were_kept_are_not_handed_out_again_nor_is_the_counter_put_back(db):
    low = moved_away(Crew(players=["Ash"]))
    high = json.loads(json.dumps(low))
    kept = high["players"][0]["id"] = low["players"][0]["id"] + 50
    assert restored(high).id("Ash") == kept
    assert add_players(restored(low).league, ["Bo"])[0].pk > kept


def test_a_phones_unsent_and_retried_games_still_land_once(crew):
    ash, bo, cy = crew.ids("Ash Bo Cy")
    bob = Player.objects.get(name="Bob").pk
    league = restored(moved_away(crew)).league
    retry = GameDraft([ash, bo, cy], bo, id=RETRIED, stake="soda run", amount_cents=150)
    game, created = record_game(league, retry)
    assert (created, game.decided) == (False, cy)
    assert record_game(league, GameDraft([ash, bob], bob))[0].decided == bo


def test_the_exporter_is_the_owner_and_the_others_can_pick_their_names_again(db):
    crew = Crew()
    claim_name(crew.owner, crew.id("Ash"))
    claim_name(crew.member, crew.id("Cy"))
    crew.owner = crew.member
    again = restored(moved_away(crew))
    assert [member.name for member in again.league.members.filter(active=True)] == ["Cy"]
    assert join_league(again.league, again.id("Ash")).number == 3


def test_weeks_that_ended_since_the_export_are_crowned_and_nothing_is_announced(crew):
    archive, announced = moved_away(crew), []

    def listen(**news):
        announced.append(news)

    king_changed.connect(listen)
    with time_machine.travel(LAST_DAY + timedelta(days=30)):
        again = restored(archive)
        assert again.kings() == dict(zip(WEEKS, ["Ash", "Cy", "Ash", "Cy", "Di"], strict=True))
    king_changed.disconnect(listen)
    assert (announced, again.league.king_id) == ([], again.id("Di"))


def test_an_empty_league_comes_back(db):
    archive = moved_away(Crew(players=[]))
    assert exported(restored(archive)) == archive


def test_the_command_restores_a_file_that_an_editor_saved_and_signs_its_owner_in(
    transactional_db, tmp_path
):
    crew, file = Crew(), tmp_path / "export.json"
    crew.play("Ash Bo", "Bo")
    archive = moved_away(crew)
    file.write_text(json.dumps(archive, indent=2, sort_keys=True), encoding="utf-8-sig")
    call_command("restore_league", file, stdout=(said := io.StringIO()))
    assert exported(crew_of(League.objects.get())) == archive
    link = re.search(r"/signin/[-\w]+/", said.getvalue())[0]
    (browser := Client()).post(link)
    assert browser.get(crew.page("settings/")).status_code == 200


@pytest.mark.skipif(connection.vendor == "sqlite", reason="It moves between two kinds of database.")
def test_the_command_moves_a_league_to_a_new_sqlite_installation_and_back(db, tmp_path):
    crew, file = full_league(), tmp_path / "export.json"
    shown = all_that_is_shown(crew)
    archive = moved_away(crew)
    file.write_text(json.dumps(archive))
    there = f"""
from django.core.management import call_command
from spoofleague.leagues.models import Member
from standings.exports.archive.writer import export_league
call_command("restore_league", {str(file)!r})
open({str(file)!r}, "wb").writelines(export_league(Member.objects.get(is_owner=True)))
"""
    settings = {"DJANGO_SETTINGS_MODULE": "spoofleague.settings", "DATABASE_URL": ""}
    subprocess.run(
        [sys.executable, "-m", "spoofleague", "shell", "--no-imports", "-c", there],
        env=os.environ | settings | {"SPOOFLEAGUE_DATA_DIR": str(tmp_path)},
        check=True,
    )
    assert json.loads(file.read_bytes()) == archive
    assert all_that_is_shown(restored(json.loads(file.read_bytes()))) == shown


def test_the_command_says_what_is_wrong(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*: No such file"):
        call_command("restore_league", tmp_path / "missing.json")
    (file := tmp_path / "export.json").write_text('{"format": "spoofleague", "version": 99}')
    with pytest.raises(CommandError, match=r"version 99.*Upgrade.*Nothing was saved"):
        call_command("restore_league", file)


def test_names_that_cannot_be_seen_and_were_once_accepted_are_restored(db):
    archive = exported(Crew())
    archive["league"]["name"] = archive["players"][0]["name"] = "\u3164"
    archive["players"][2]["name"] = "Bo\u3164"
    copy = restored(archive)
    assert [player["name"] for player in copy.get("players/")["results"]][:3] == [
        *("\u3164", "Bo", "Bo\u3164")
    ]
    assert copy.league.name == "\u3164"
