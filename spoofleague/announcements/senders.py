"""Sending to webhooks, from threads that hold no transaction and outlive their task."""

import threading
from datetime import datetime, timedelta
from time import sleep

from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone

from spoofleague.announcements import formats, lanes
from spoofleague.announcements.events import ABOUT_THE_KING
from spoofleague.announcements.lanes import LEASE as LEASE
from spoofleague.announcements.models import Delivery, Webhook
from spoofleague.announcements.replies import Outcome, Verdict
from spoofleague.leagues.roster import roster_of

State = Delivery.State

LANES = lanes.new_lanes()
CHAT_PACE_SECONDS = 1.0  # Slack's limit is a message a second
DELIVERIES_KEPT = 50
_choosing = threading.Lock()  # or a process's threads would all reach for the same webhook


def start_senders() -> list[threading.Thread]:
    """Start a thread for each webhook with something due, as far as the lanes allow."""
    return lanes.start("webhook-sender", LANES, _due, _lease, _serve)


def _ready(now: datetime) -> QuerySet[Delivery]:
    """News of a king waits while a coronation is overdue, since that may make it stale."""
    pending = Delivery.objects.filter(state=State.PENDING, due_at__lte=now)
    return pending.exclude(type__in=ABOUT_THE_KING, webhook__league__next_coronation__lte=now)


def _due(failing: bool) -> QuerySet[Delivery, int]:
    now = timezone.now()
    return (
        _ready(now)
        .filter(webhook__active=True, webhook__failing=failing)
        .exclude(webhook__busy_until__gt=now)
        .values_list("webhook", flat=True)
    )


def _lease(failing: bool) -> Webhook | None:
    with _choosing:
        return lanes.lease_first(Webhook.objects.select_related("league"), lambda: _due(failing))


def _serve(webhook: Webhook) -> None:
    """Send a leased webhook's next message, and let go of it."""
    waiting = _ready(timezone.now()).filter(webhook=webhook)
    delivery = waiting.order_by("attempts", "pk").first()
    pause = timedelta(0)
    if delivery and _is_about_a_former_king(webhook, delivery):
        waiting.filter(pk=delivery.pk).update(state=State.SUPERSEDED)
    elif delivery:
        outcome = _attempt(webhook, delivery)
        _record(webhook, delivery, outcome, timezone.now())
        pause = outcome.pause
        is_chat = formats.format_for(webhook.format, webhook.url) != Webhook.Format.JSON
        if is_chat and waiting.exists():
            connection.close()
            sleep(CHAT_PACE_SECONDS)
    lanes.let_go(webhook, pause)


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
    return lanes.attempt(request, formats.format_for(webhook.format, webhook.url))


def _record(webhook: Webhook, delivery: Delivery, outcome: Outcome, now: datetime) -> None:
    """Updates only, and none that revives a row: it may have been superseded or removed by now."""
    deliveries, attempts = webhook.deliveries.all(), delivery.attempts + 1
    row = deliveries.filter(pk=delivery.pk)
    state: F | str = F("state")
    if outcome.verdict == Verdict.DELIVERED:
        state = State.DELIVERED
    elif outcome.is_final(attempts):
        state = State.FAILED
    row.update(
        state=state,
        attempts=attempts,
        attempted_at=now,
        status=outcome.status,
        note=outcome.note,
        due_at=now + outcome.wait(attempts),
    )
    webhook.failing = outcome.verdict != Verdict.DELIVERED
    if outcome.verdict == Verdict.GONE:
        Webhook.objects.filter(pk=webhook.pk).update(active=False)
        deliveries.filter(state=State.PENDING).update(state=State.FAILED, note=outcome.note)
    finished = deliveries.exclude(state=State.PENDING).order_by("-pk")
    if old := list(finished.values_list("pk", flat=True)[DELIVERIES_KEPT:]):
        finished.filter(pk__lte=old[0]).delete()
