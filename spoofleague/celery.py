"""The Celery app and its timetable. `celery -A spoofleague worker` and `beat` find it here.

Pending work is rows in the database and every task means "all that is due", so a message may
be lost, dropped or doubled without harm.
"""

import os
import re
import ssl
import time
from datetime import UTC, datetime
from typing import Any

from celery import Celery
from celery.beat import Scheduler
from django.conf import settings
from kombu import Queue

_LONG_AGO = datetime(1969, 1, 1, tzinfo=UTC)  # before even a clock that has lost the time


def every(seconds: int, task: str, *, expires: int) -> dict[str, Any]:
    """Run at start-up and then at this interval. A tick that waits too long is dropped."""
    return {
        "task": task,
        "schedule": seconds,
        "last_run_at": _LONG_AGO,
        "options": {"expires": expires},
    }


class Beat(Scheduler):
    """In memory: there is nothing worth remembering. It starts afresh if the clock is put back."""

    _last_tick = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> float:
        if time.time() < self._last_tick:  # or it would wait until the clock got there again
            for entry in self.schedule.values():
                entry.last_run_at = _LONG_AGO
            self.populate_heap()
        try:
            return super().tick(*args, **kwargs)
        finally:
            self._last_tick = time.time()


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spoofleague.settings")
app = Celery("spoofleague")
app.conf.update(
    beat_schedule={
        "crowns": every(10, "standings.tasks.sweep_leagues", expires=15),
        "announcements": every(5, "standings.tasks.send_due", expires=15),
        "imports": every(4, "standings.tasks.start_imports", expires=10),
        "heartbeat": every(20, "standings.tasks.record_heartbeat", expires=60),
        "chores": every(600, "standings.tasks.start_chores", expires=600),
    },
    beat_scheduler="spoofleague.celery:Beat",
    # Workers take from both queues in turn, so announcements leave while thousands of leagues
    # wait for a crown. A sweep queues behind the last one's chunks, and so does not repeat them.
    task_queues=[Queue(name, routing_key=name) for name in ("celery", "crowns")],
    task_routes={
        "standings.tasks.sweep_leagues": {"queue": "crowns"},
        "standings.tasks.crown_leagues": {"queue": "crowns"},
    },
    task_ignore_result=True,
    result_expires=None,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    # Kombu warns of a URL with no host, even one that needs none.
    broker_url=re.sub("^memory://$", "memory://localhost", settings.CELERY_BROKER_URL),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={"socket_connect_timeout": 5, "socket_timeout": 30},
)
if settings.CELERY_BROKER_URL.startswith("redis"):
    from kombu.transport import redis

    # A worker that loses Redis tries to put back the message in hand, and kombu 5.7 then crashes.
    redis.QoS.restore_at_shutdown = False
if settings.CELERY_BROKER_URL.startswith("rediss://"):
    # Or kombu would take any certificate. Options named ssl_* in the URL replace these.
    app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
app.set_default()
app.autodiscover_tasks()
