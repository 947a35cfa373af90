"""What was erased leaves the bytes of a real SQLite file, and of its write-ahead log."""

import sqlite3
from collections import namedtuple
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from games.book.corrections import correct_game
from spoofleague.leagues.models import Wipe
from standings import tasks
from standings.manage import deletion, wipes
from standings.manage.forget import services
from standings.tasks import record_heartbeat
from tests.crew import Crew
from tests.standings.manage.test_interrupted import killed

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is wiped.")


def copies():
    name = connection.settings_dict["NAME"]
    files = [path for path in (Path(name), Path(f"{name}-wal")) if path.exists()]
    return sum(path.read_bytes().lower().count(b"marguerite") for path in files)


@pytest.fixture
def crew(clock, transactional_db, monkeypatch):
    """With `secure_delete` off, as on macOS, and old copies in free pages and in the log."""
    options = connection.settings_dict["OPTIONS"]
    monkeypatch.setitem(
        options, "init_command", f"{options['init_command']}; PRAGMA secure_delete=OFF"
    )
    monkeypatch.setattr(wipes, "_SECONDS_IN_A_REQUEST", 600)
    monkeypatch.setattr(wipes, "_SECONDS_FOR_THE_SCHEDULER", 600)
    monkeypatch.setattr(tasks, "CHORES", tasks.CHORES[:-1])  # with no backup
    connection.close()
    crew = Crew(players=["Ash", "Marguerite"])
    game = crew.play("Ash Marguerite", "Ash", note="Marguerite " * 40)
    crew.league.activity.create(action="player", summary="Marguerite " * 5000).delete()
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    correct_game(crew.league, game.uuid, 1, {"note": "Marguerite again"}, crew.owner)
    assert copies() > 1000
    yield crew
    connection.close()


def forget(crew):
    reply = crew.api.post(crew.route(f"players/{crew.id('Marguerite')}/forget/"))
    assert reply.status_code == 200


def delete(crew):
    assert crew.api.delete(crew.route("?name=B Shift")).status_code == 204


@pytest.mark.parametrize("erase", [forget, delete])
def test_the_name_is_gone_when_the_reply_comes(crew, erase):
    erase(crew)
    assert (copies(), Wipe.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("erase", "module", "step"),
    [
        (forget, services, "_rewrite"),
        (delete, deletion, "_remove_rows"),
        (delete, wipes, "_empty_log"),
    ],
)
def test_the_scheduler_wipes_after_a_kill(crew, erase, module, step):
    killed(module, step, lambda: erase(crew))
    assert copies()
    tasks.do_chores()
    assert (copies(), Wipe.objects.count()) == (0, 0)


def test_a_reader_puts_it_off_and_games_go_on_and_the_file_is_rebuilt_once(crew, monkeypatch):
    monkeypatch.setattr(wipes, "_TRIES_AT_THE_LOG", 1)
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games_game").fetchall()
        forget(crew)
        crew.play(["Ash", "Former player 1"], "Ash")
        assert copies()
    monkeypatch.delattr(wipes, "_rebuild")
    tasks.do_chores()
    assert (copies(), Wipe.objects.count()) == (0, 0)


def test_a_full_disk_or_a_slow_rebuild_is_logged_and_tried_again(
    crew, clock, client, monkeypatch, caplog
):
    with monkeypatch.context() as patch:
        patch.setattr(wipes.shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(1000))
        forget(crew)
        tasks.do_chores()
    assert "the disk is too full" in caplog.text
    monkeypatch.setattr(wipes, "_SECONDS_FOR_THE_SCHEDULER", 0)
    monkeypatch.setattr(wipes, "_STEPS_BETWEEN_LOOKS", 1)
    tries = []
    for hours in (0, 1, 24):
        clock.shift(timedelta(hours=hours))
        tasks.do_chores()
        tries.append(caplog.text.count("spoofleague wipe_database"))
    assert tries == [1, 1, 2]
    assert copies()
    record_heartbeat()
    assert "spoofleague wipe_database" in client.get("/healthz/scheduler").text
    call_command("wipe_database")
    assert client.get("/healthz/scheduler").status_code == 200
    assert (copies(), Wipe.objects.count()) == (0, 0)


def test_a_damaged_database_is_not_rebuilt(crew, monkeypatch):
    monkeypatch.setattr(wipes.damage, "known", lambda: wipes.damage.Damage(""))
    monkeypatch.delattr(wipes, "_rebuild")
    forget(crew)
    assert not Wipe.objects.get().rebuilt
