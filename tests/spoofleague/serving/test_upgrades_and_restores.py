"""Migrating at start-up, and restoring each kind of backup."""

import json
from contextlib import ExitStack

from benchmarks import services
from benchmarks.book import Book
from benchmarks.drills.crowd import call
from tests.spoofleague.serving.conftest import run, serve, wait_until_greeted


def log_a_game(site, crew):
    assert call(site.port, crew, "games/", {"players": crew.players, "loser": crew.king})[0] == 201


def as_an_older_release_left_it(folder):
    with Book(folder).transaction() as database:
        database.execute("DROP TABLE spoofleague_heartbeat")
        database.execute("DELETE FROM django_migrations WHERE app = 'spoofleague'")


def test_each_kind_of_backup_restores_the_site_as_it_was(seeded):
    folder, crew = seeded
    as_an_older_release_left_it(folder)
    backups = folder / "data/backups"
    with services.serve(folder, None, "--skip-checks") as site:
        (daily,) = services.wait_until(lambda: list(backups.glob("daily-*")), "the daily backup")
        log_a_game(site, crew)
        run(folder, "backup").check_returncode()
        log_a_game(site, crew)
        site.kill()  # which leaves a -wal file behind
    (manual,) = backups.glob("manual-*")
    before = backups / "before-spoofleague.0001_initial.sqlite3"
    assert f"Saved a copy of the database as {before}" in site.output()

    for backup, games in [(manual, crew.games + 1), (daily, crew.games), (before, crew.games)]:
        run(folder, "restore_backup", backup.name).check_returncode()
        tables = Book(folder).rows("SELECT name FROM sqlite_master")
        assert (("spoofleague_heartbeat",) in tables) == (backup != before)
        assert Book(folder).rows("SELECT count(*) FROM games_game") == [(games,)]
    with serve(folder) as site:
        log_a_game(site, crew)
        assert len(json.loads(call(site.port, crew, "games/")[1])["results"]) == crew.games + 1


def test_without_a_backup_there_is_no_upgrade(folder):
    as_an_older_release_left_it(folder)
    (folder / "data/backups").write_text("a file in the folder's place")
    result = run(folder, "serve", "--skip-checks", "--port", "0")
    assert result.returncode == 1
    assert "Could not write the backup" in result.stderr
    assert not Book(folder).rows("SELECT 1 FROM django_migrations WHERE app = 'spoofleague'")


def test_two_servers_that_start_together_on_a_new_database_migrate_it_once(tmp_path):
    """On SQLite. `test_pooler.py` does the same on PostgreSQL."""
    with ExitStack() as running:
        sites = [serve(tmp_path, name=name) for name in "ab"]
        for site in sites:
            site.launch()
            running.callback(site.kill)
        for site in sites:
            wait_until_greeted(site)
    applied = Book(tmp_path).rows("SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied)) > 0
    assert not (tmp_path / "data/backups").exists()
