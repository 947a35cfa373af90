"""The scheduler process: a Celery worker and beat, as threads.

With no broker set they meet on `memory://`, which only threads can share.
"""

import os
import sys

import django
from celery.beat import Service
from celery.worker import state

from spoofleague.serving import child


def main() -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # `serve` ran them, and they would load every view
    django.setup()
    from spoofleague.celery import app

    app.conf.worker_enable_remote_control = False
    sys.setswitchinterval(0.001)  # a long import yields to a coronation sooner
    worker = app.WorkController(
        pool_cls="solo",
        concurrency=1,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    child.work_until_released(worker.start, beat.start)

    # The worker notices a request to stop only between polls, seconds apart.
    child.leave(busy=lambda: bool(state.active_requests))


if __name__ == "__main__":
    main()
