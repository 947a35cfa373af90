"""What the senders of webhooks and of notices share. Each has its own threads, in two lanes.

A thread leases a whole recipient, so one that stalls ties up one thread however much is waiting
for it. If the process dies the lease runs out and the message goes again.
"""

import logging
import threading
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from spoofleague.announcements import replies, transport
from spoofleague.announcements.formats import Request
from spoofleague.announcements.models import Recipient
from spoofleague.announcements.replies import Outcome, Verdict

logger = logging.getLogger(__name__)
_Recipient = TypeVar("_Recipient", bound=Recipient)
_Ids = QuerySet[Any, int]  # of the recipient of each message that is due

LEASE = timedelta(seconds=2 * transport.DEADLINE_SECONDS)
THREADS_A_LANE = 16


def new_lanes() -> dict[bool, threading.Semaphore]:
    """Recipients that failed last time have a lane of their own, and so never hold up the rest."""
    return {failing: threading.Semaphore(THREADS_A_LANE) for failing in (False, True)}


def start(
    name: str,
    lanes: Mapping[bool, threading.Semaphore],
    due: Callable[[bool], _Ids],
    lease: Callable[[bool], _Recipient | None],
    serve: Callable[[_Recipient], None],
) -> list[threading.Thread]:
    """Start a thread for each recipient with something due, as far as the lanes allow."""

    def work(failing: bool) -> None:
        try:
            while recipient := lease(failing):
                serve(recipient)
                connection.close()
        except Exception:
            logger.exception("A sender stopped. What it held goes again when its lease runs out.")
        finally:
            lanes[failing].release()
            connection.close()

    threads = []
    for failing, lane in lanes.items():
        for _ in due(failing).distinct()[:THREADS_A_LANE]:
            if lane.acquire(blocking=False):
                thread = threading.Thread(None, work, name, [failing], daemon=True)
                thread.start()
                threads.append(thread)
    return threads


def lease_first(recipients: QuerySet[_Recipient], due: Callable[[], _Ids]) -> _Recipient | None:
    """Take the recipient whose message has waited longest."""
    while pk := due().order_by("due_at").first():
        now, recipient = timezone.now(), recipients.filter(pk=pk)
        # Of two processes that chose the same one, this changes a row for only one.
        won = recipient.exclude(busy_until__gt=now).update(busy_until=now + LEASE)
        if won and (leased := recipient.first()):
            return leased
    return None


def let_go(recipient: Recipient, pause: timedelta = timedelta(0)) -> None:
    rows = type(recipient)._default_manager
    rows.filter(pk=recipient.pk, busy_until=recipient.busy_until).update(
        busy_until=timezone.now() + pause if pause else None, failing=recipient.failing
    )


def attempt(request: Request, format: str) -> Outcome:
    connection.close()  # the pool is smaller than the lanes
    try:
        reply = transport.post(
            request.url, request.body, request.headers, allow_private=settings.PRIVATE_WEBHOOKS
        )
    except transport.NoReply as failure:
        return Outcome(Verdict.TRY_AGAIN, str(failure))
    return replies.judge(format, reply, timezone.now())
