import errno
import os
import tempfile
from datetime import UTC, datetime
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from spoofleague.db import backups
from spoofleague.leagues.services import set_owner
from spoofleague.models import Heartbeat
from tests.crew import Crew
from tests.markup import words

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only it has backups.")


@pytest.fixture
def crew(clock, transactional_db):
    """Committed, so that a download runs in a real snapshot."""
    return Crew(time_zone="America/Chicago")


def status(crew, member):
    return words(crew.client_as(member).get(crew.page("manage/")).text)


@pytest.mark.parametrize("way", ["page", "token"])
def test_an_owner_sees_when_they_last_took_a_copy_themselves(crew, owner, way):
    set_owner(crew.member, True)
    assert "Your last copy None yet" in status(crew, crew.owner)
    visitor = owner if way == "page" else crew.api
    assert b'"spoofleague"' in visitor.get(crew.route("export.json")).getvalue()
    assert "Your last copy Wed 11 Mar, 07:00" in status(crew, crew.owner)
    assert "Your last copy None yet" in status(crew, crew.member)


def test_a_member_is_shown_none_of_it(crew):
    assert "backup" not in status(crew, crew.member)


def test_only_a_whole_league_that_was_made_counts(crew, owner, monkeypatch):
    owner.get(crew.route("export.csv")).close()
    owner.head(crew.route("export.json")).close()
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "TemporaryFile", Mock(side_effect=OSError(errno.ENOSPC, "Full")))
        assert owner.get(crew.route("export.json")).status_code == 503
    assert "Your last copy None yet" in status(crew, crew.owner)


def test_a_database_that_cannot_be_written_does_not_stop_the_copy(crew, owner):
    def full(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(full):
        assert b'"spoofleague"' in owner.get(crew.route("export.json")).getvalue()


@on_sqlite
def test_an_owner_sees_the_sites_last_backup(crew, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert "Site's last backup None yet" in status(crew, crew.owner)
    backups.make_daily(crew.league.today)
    made = datetime(2026, 3, 12, 8, tzinfo=UTC).timestamp()
    os.utime(backups.newest_first()[0], (made, made))
    assert "Site's last backup Thu 12 Mar, 03:00" in status(crew, crew.owner)
    before_the_league = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
    os.utime(backups.newest_first()[0], (before_the_league, before_the_league))
    assert "Site's last backup None yet" in status(crew, crew.owner)


def test_a_site_with_no_backup_says_whether_it_makes_any(crew):
    said = "None yet" if connection.vendor == "sqlite" else "This site makes none"
    assert f"Site's last backup {said}" in status(crew, crew.owner)


def test_an_owner_is_told_when_backups_fail(crew):
    Heartbeat.objects.create(at=timezone.now(), backup_failed=True)
    assert "Site's last backup It failed." in status(crew, crew.owner)
