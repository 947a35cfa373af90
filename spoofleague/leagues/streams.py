"""A league's event streams: who may listen, and what they hear.

A view answers with the first event, and names its listener. The web process then holds the stream
open, with no thread.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_GET

from spoofleague.leagues.access import board_page, member_page
from spoofleague.leagues.editions import edition_at
from spoofleague.leagues.models import Key, League, Member

LISTENER = "spoofleague.listener"  # in META


@dataclass
class Listener:
    """A device by its key, or a wall board by its code."""

    league_id: int
    edition: str  # the last that it heard
    key_id: int | None = None
    board_code: str | None = None


def event(edition: str) -> bytes:
    return f"data: {edition}\n\n".encode()


def _stream(request: HttpRequest, listener: Listener) -> HttpResponse:
    request.META[LISTENER] = listener
    unbuffered = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    return HttpResponse(event(listener.edition), "text/event-stream", headers=unbuffered)


@member_page
@require_GET
def events(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    assert league.opened_with
    listener = Listener(league.pk, edition_at(league.version), key_id=league.opened_with.pk)
    return _stream(request, listener)


@board_page
@require_GET
def board_events(request: HttpRequest, league: League) -> HttpResponse:
    listener = Listener(league.pk, edition_at(league.version), board_code=league.board_code)
    return _stream(request, listener)


def editions_of(league_ids: set[int]) -> dict[int, str]:
    versions = League.objects.filter(pk__in=league_ids).values_list("pk", "version")
    return {pk: edition_at(version) for pk, version in versions}


def still_welcome(listeners: Sequence[Listener]) -> list[bool]:
    """Whether each one's key, or board link, still works."""
    keys = Key.objects.filter(member__active=True, expires_at__gt=timezone.now())
    keys = keys.filter(pk__in={listener.key_id for listener in listeners if listener.key_id})
    boards = League.objects.filter(board_code__in={each.board_code for each in listeners} - {None})
    working = {*keys.values_list("pk", flat=True), *boards.values_list("board_code", flat=True)}
    return [(listener.key_id or listener.board_code) in working for listener in listeners]
