from datetime import timedelta
from unittest.mock import Mock

import pytest
import time_machine
from django.utils import timezone

from spoofleague.db import backups, damage
from spoofleague.serving import daily_backup, health
from standings.tasks import record_heartbeat

pytestmark = pytest.mark.django_db


def test_healthz_makes_one_query(rf, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert health.healthz(rf.get("/")).status_code == 200


def test_a_scheduler_that_never_ran_is_down(rf):
    response = health.scheduler(rf.get("/"))
    assert (response.status_code, response.text) == (503, "down: the scheduler has never run\n")


def test_the_scheduler_is_down_after_two_silent_minutes_and_up_after_a_heartbeat(rf):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        record_heartbeat()
        clock.shift(timedelta(seconds=120))
        assert health.scheduler(rf.get("/")).status_code == 200
        clock.shift(timedelta(seconds=1))
        late = health.scheduler(rf.get("/"))
        assert (late.status_code, late.text) == (503, "down: the scheduler last ran 121 s ago\n")
        record_heartbeat()
        assert health.scheduler(rf.get("/")).text == "ok: the scheduler last ran 0 s ago\n"


def test_a_failed_daily_backup_shows_until_one_succeeds(rf, monkeypatch):
    monkeypatch.setattr(daily_backup, "connection", Mock(vendor="sqlite"))
    monkeypatch.setattr(damage, "check", Mock())
    monkeypatch.setattr(backups, "make_daily", Mock(side_effect=[backups.BackupFailed, None]))
    daily_backup.check_and_back_up()
    record_heartbeat()
    reply = health.scheduler(rf.get("/"))
    assert reply.status_code == 503
    assert "the daily backup failed" in reply.text
    monkeypatch.setattr(backups, "has_room", lambda: False)
    assert "the disk is too full" in health.scheduler(rf.get("/")).text
    daily_backup.check_and_back_up()
    assert health.scheduler(rf.get("/")).status_code == 200
