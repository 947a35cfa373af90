"""A request that reads sees one moment, whatever is written while it runs."""

from datetime import timedelta

import pytest
from django.db import connection

from games.book.corrections import void_game
from standings.exports.archive import writer
from standings.manage.deletion import delete_league
from standings.records import profile
from tests.threads import before_first_call, on_another_connection

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_players_page_while_their_only_game_is_voided(crew, member, monkeypatch):
    game = crew.play("Ash Bo", "Bo")

    def void():
        on_another_connection(lambda: void_game(crew.league, game.uuid))

    before_first_call(monkeypatch, profile, "_days_of", void)
    record = crew.get(f"players/{crew.id('Bo')}/record/")
    assert (record["form"], record["periods"]["all"]["players"]) == (["L"], 2)
    assert crew.records() == {}


def test_an_export_during_a_deletion_is_whole(crew, monkeypatch):
    crew.play("Ash Bo", "Bo")

    def delete():
        on_another_connection(lambda: delete_league(crew.league, "B Shift"))

    before_first_call(monkeypatch, writer, "_sections", delete)
    assert crew.api.get(crew.route("export.json")).getvalue().count(b'"fingerprint"') == 1
    assert crew.api.get(crew.route("export.json")).status_code == 401


def test_a_reader_can_still_crown_an_overdue_week(clock, crew):
    crew.play("Ash Bo", "Bo")
    clock.shift(timedelta(days=7))
    assert crew.get("crown/")["king"]["player"]["name"] == "Bo"


def test_on_macos_a_commit_would_wait_for_the_disk_itself(db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has its own setting.")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
