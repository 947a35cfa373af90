"""Writing announcements down, in the transaction that caused them. Nothing here sends."""

import uuid
from collections.abc import Callable, Sequence
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from spoofleague.announcements.events import ABOUT_THE_KING, GAME, TEST, Payload
from spoofleague.announcements.models import Delivery, Webhook
from spoofleague.leagues.models import League
from spoofleague.leagues.signals import player_forgotten
from spoofleague.leagues.text import scrub_json

# News of these kinds makes all unsent news of these other kinds stale.
SUPERSEDES = {**dict.fromkeys(ABOUT_THE_KING, ABOUT_THE_KING), TEST: (TEST,)}


def unsent_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(state=Delivery.State.PENDING)


def supersede(which: Q, **changes: str) -> None:
    unsent_deliveries().filter(which).update(state=Delivery.State.SUPERSEDED, **changes)


def announce(league: League, kind: str, describe: Callable[[], Payload]) -> None:
    """Call it inside `writing`. The event is described only if somebody is listening."""
    if webhooks := list(league.webhooks.filter(active=True)):
        queue(league, webhooks, kind, describe())


def queue(league: League, webhooks: Sequence[Webhook], kind: str, data: Payload) -> list[Delivery]:
    if stale := SUPERSEDES.get(kind):
        supersede(Q(webhook__in=webhooks, type__in=stale))
    url = settings.PUBLIC_URL + league.path if settings.PUBLIC_URL else None
    event = {
        "event_id": f"msg_{uuid.uuid4().hex}",
        "type": kind,
        "created_at": timezone.now(),
        "data": {"league": {"slug": league.slug, "name": league.name, "url": url}, **data},
    }
    return Delivery.objects.bulk_create(Delivery(webhook=hook, **event) for hook in webhooks)


def withdraw_game(league: League, game_id: uuid.UUID) -> None:
    """Call it inside `writing`. What has not left yet about this game never will."""
    about_it = Q(webhook__league=league, type=GAME, data__id=str(game_id))
    supersede(about_it, note="The game was voided first.")


def withdraw_honour(league: League, kind: str, championship_id: int) -> None:
    """Likewise, for a championship's champion or its wooden spoon."""
    about_it = Q(webhook__league=league, type=kind, data__championship__id=championship_id)
    supersede(about_it, note="The championship changed first.")


@receiver(player_forgotten)
def scrub_payloads(league: League, scrub: Callable[[str], str], **_: Any) -> None:
    for pk, data in Delivery.objects.filter(webhook__league=league).values_list("pk", "data"):
        if (clean := scrub_json(data, scrub)) != data:
            Delivery.objects.filter(pk=pk).update(data=clean)
