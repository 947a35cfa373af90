"""Sending notices, in lanes that no webhook uses."""

import threading
from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from spoofleague.announcements import lanes
from spoofleague.announcements.models import Notice, Subscription
from spoofleague.announcements.push import protocol
from spoofleague.announcements.push.services import subscriptions_of
from spoofleague.announcements.replies import Outcome, Verdict
from spoofleague.leagues.clock import CLOCK_SLACK
from spoofleague.leagues.locks import holding

# Words a notice as things stand now, or gives None if it is no longer true.
_Wording = Callable[[Notice], protocol.Push | None]

_BETWEEN_WARNINGS = timedelta(hours=1)
_THREADS_A_SERVICE = 12  # of a lane's 16, so that a push service that hangs leaves some for others
_LANES = lanes.new_lanes()
_choosing = threading.Lock()
_sending = {failing: Counter[str]() for failing in _LANES}  # how many threads each service has


def start_pushers(word: _Wording) -> list[threading.Thread]:
    """Start a thread for each subscription with something due, as far as the lanes allow."""
    return lanes.start("notice-sender", _LANES, _due, _lease, partial(_serve, word))


def _ready() -> QuerySet[Notice]:
    """Nothing leaves while a coronation is overdue, since that may make it stale."""
    now = timezone.now()
    this_hour = (now - _BETWEEN_WARNINGS, now + CLOCK_SLACK)
    due = Notice.objects.filter(due_at__lte=now, subscription__league__next_coronation__gt=now)
    return due.exclude(type=Notice.Type.HEIR, subscription__warned_at__range=this_hour)


def _due(failing: bool) -> QuerySet[Notice, int]:
    return (
        _ready()
        .filter(subscription__failing=failing)
        .exclude(subscription__busy_until__gt=timezone.now())
        .values_list("subscription", flat=True)
    )


def _lease(failing: bool) -> Subscription | None:
    with _choosing:
        busy = _sending[failing]
        full = [service for service, threads in busy.items() if threads >= _THREADS_A_SERVICE]
        leased = lanes.lease_first(
            Subscription.objects.filter(failing=failing),
            lambda: _due(failing).exclude(subscription__service__in=full),
        )
        if leased:
            busy[leased.service] += 1
        return leased


def _serve(word: _Wording, subscription: Subscription) -> None:
    """Send a leased subscription's next notice, and let go of it."""
    lane = subscription.failing
    try:
        lanes.let_go(subscription, _send_next(word, subscription))
    finally:
        with _choosing:
            _sending[lane] -= Counter([subscription.service])


def _send_next(word: _Wording, subscription: Subscription) -> timedelta:
    """Returns how long the push service wants to be left alone."""
    waiting = _ready().filter(subscription=subscription).order_by("pk")
    notice = waiting.select_related("subscription__key__member", "subscription__league").first()
    if notice is None:
        return timedelta(0)
    league, now = notice.subscription.league, timezone.now()
    push = word(notice) if subscriptions_of(league).filter(pk=subscription.pk).exists() else None
    if push is None:
        notice.delete()
        return timedelta(0)
    if protocol.leads_nowhere(subscription.endpoint):
        outcome = Outcome(Verdict.GONE)
    else:
        outcome = lanes.attempt(protocol.request(notice.subscription, push, now), "push")
    subscription.failing = outcome.verdict != Verdict.DELIVERED
    _record(notice, outcome)
    return outcome.pause


def _record(notice: Notice, outcome: Outcome) -> None:
    """Nothing here revives a row: it may have been withdrawn by now."""
    subscription = Subscription.objects.filter(pk=notice.subscription_id)
    row, attempts, now = Notice.objects.filter(pk=notice.pk), notice.attempts + 1, timezone.now()
    with holding(notice.subscription.league):
        if outcome.verdict == Verdict.GONE:
            subscription.delete()
            return
        warned = outcome.verdict == Verdict.DELIVERED and notice.type == Notice.Type.HEIR
        subscription.update(trouble=outcome.note, **({"warned_at": now} if warned else {}))
        if outcome.is_final(attempts):
            row.delete()
        else:
            row.update(attempts=attempts, attempted_at=now, due_at=now + outcome.wait(attempts))
