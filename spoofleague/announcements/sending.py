"""Emptying the outbox, from threads that hold no transaction and outlive the task that began them.

A thread leases a whole webhook, so a receiver that stalls ties up one thread however much is
waiting for it. If the process dies the lease runs out and the message goes again.
"""

import logging
import threading
from datetime import datetime, timedelta
from time import sleep

from django.conf import settings
from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone

from spoofleague.announcements import formats, replies, transport
from spoofleague.announcements.models import Delivery, Webhook
from spoofleague.announcements.replies import Outcome, Verdict
from spoofleague.announcements.wording import ABOUT_THE_KING
from spoofleague.leagues.roster import roster_of

logger = logging.getLogger(__name__)
State = Delivery.State

LEASE = timedelta(seconds=2 * transport.DEADLINE_SECONDS)
THREADS_A_LANE = 16
# Webhooks that failed last time have a lane of their own, and so never hold up the others.
LANES = {failing: threading.Semaphore(THREADS_A_LANE) for failing in (False, True)}
CHAT_PACE_SECONDS = 1.0  # Slack's limit is a message a second
DELIVERIES_KEPT = 50
_choosing = threading.Lock()  # or a process's threads would all reach for the same webhook


def start_senders() -> list[threading.Thread]:
    """Start a thread for each webhook with something due, as far as the lanes allow."""
    threads = []
    for failing, lane in LANES.items():
        for _ in _due(failing).values("webhook").distinct()[:THREADS_A_LANE]:
            if lane.acquire(blocking=False):
                thread = threading.Thread(None, _work, "webhook-sender", [failing], daemon=True)
                thread.start()
                threads.append(thread)
    return threads


def _ready(now: datetime) -> QuerySet[Delivery]:
    """News of a king waits while a coronation is overdue, since that may make it stale."""
    pending = Delivery.objects.filter(state=State.PENDING, due_at__lte=now)
    return pending.exclude(type__in=ABOUT_THE_KING, webhook__league__next_coronation__lte=now)


def _due(failing: bool) -> QuerySet[Delivery]:
    now = timezone.now()
    return (
        _ready(now)
        .filter(webhook__active=True, webhook__failing=failing)
        .exclude(webhook__busy_until__gt=now)
    )


def _work(failing: bool) -> None:
    try:
        while webhook := _lease(failing):
            _serve(webhook)
            connection.close()
    except Exception:
        logger.exception("A sender stopped. What it held goes again when its lease runs out.")
    finally:
        LANES[failing].release()
        connection.close()


def _lease(failing: bool) -> Webhook | None:
    with _choosing:
        while pk := _due(failing).order_by("due_at").values_list("webhook", flat=True).first():
            now, webhook = timezone.now(), Webhook.objects.filter(pk=pk)
            # Of two processes that chose the same webhook, this changes a row for only one.
            won = webhook.exclude(busy_until__gt=now).update(busy_until=now + LEASE)
            if won and (leased := webhook.select_related("league").first()):
                return leased
    return None


def _serve(webhook: Webhook) -> None:
    """Send a leased webhook's next message, and let go of it."""
    waiting = _ready(timezone.now()).filter(webhook=webhook)
    delivery = waiting.order_by("attempts", "pk").first()
    pause = timedelta(0)
    if delivery and _is_about_a_former_king(webhook, delivery):
        waiting.filter(pk=delivery.pk).update(state=State.SUPERSEDED)
    elif delivery:
        connection.close()  # the pool is smaller than the lanes
        outcome = _attempt(webhook, delivery)
        _record(webhook, delivery, outcome, timezone.now())
        pause = outcome.pause
        if webhook.format != Webhook.Format.JSON and waiting.exists():
            connection.close()
            sleep(CHAT_PACE_SECONDS)
    still_ours = Webhook.objects.filter(pk=webhook.pk, busy_until=webhook.busy_until)
    still_ours.update(busy_until=timezone.now() + pause if pause else None, failing=webhook.failing)


def _is_about_a_former_king(webhook: Webhook, delivery: Delivery) -> bool:
    """An import, or the voiding of a whole week, takes the crown away and announces nothing."""
    if delivery.type not in ABOUT_THE_KING:
        return False
    league = webhook.league
    league.refresh_from_db()  # it must be no older than the delivery
    return league.king_id != roster_of(league).current_id(delivery.data["player"]["id"])


def _attempt(webhook: Webhook, delivery: Delivery) -> Outcome:
    request = formats.request(
        webhook.format,
        webhook.url,
        webhook.secret,
        delivery.event_id,
        delivery.payload,
        timezone.now(),
    )
    try:
        reply = transport.post(
            request.url, request.body, request.headers, allow_private=settings.PRIVATE_WEBHOOKS
        )
    except transport.NoReply as failure:
        return Outcome(Verdict.TRY_AGAIN, str(failure))
    return replies.judge(formats.format_for(webhook.format, webhook.url), reply, timezone.now())


def _record(webhook: Webhook, delivery: Delivery, outcome: Outcome, now: datetime) -> None:
    """Updates only, and none that revives a row: it may have been superseded or removed by now."""
    deliveries, attempts = webhook.deliveries.all(), delivery.attempts + 1
    row = deliveries.filter(pk=delivery.pk)
    state: F | str = F("state")
    if outcome.verdict == Verdict.DELIVERED:
        state = State.DELIVERED
    elif outcome.verdict != Verdict.TRY_AGAIN or attempts >= replies.MOST_ATTEMPTS:
        state = State.FAILED
    row.update(
        state=state,
        attempts=attempts,
        attempted_at=now,
        status=outcome.status,
        note=outcome.note,
        due_at=now + max(replies.back_off(attempts), outcome.pause),
    )
    webhook.failing = outcome.verdict != Verdict.DELIVERED
    if outcome.verdict == Verdict.GONE:
        Webhook.objects.filter(pk=webhook.pk).update(active=False)
        deliveries.filter(state=State.PENDING).update(state=State.FAILED, note=outcome.note)
    finished = deliveries.exclude(state=State.PENDING).order_by("-pk")
    if old := list(finished.values_list("pk", flat=True)[DELIVERIES_KEPT:]):
        finished.filter(pk__lte=old[0]).delete()
