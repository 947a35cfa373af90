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


def editions_for(listeners: Sequence[Listener]) -> list[str | None]:
    """The edition of each one's league, or None if they may not hear of it any more."""
    leagues = League.objects.filter(pk__in={listener.league_id for listener in listeners})
    editions, board_codes = {}, {}
    for pk, version, board_code in leagues.values_list("pk", "version", "board_code"):
        editions[pk], board_codes[pk] = edition_at(version), board_code

    # Keys are checked only when there is news, so a quiet site runs one query for all its streams.
    to_check = {
        listener.key_id
        for listener in listeners
        if listener.key_id and listener.edition != editions.get(listener.league_id)
    }
    ended = to_check - _live_keys(to_check) if to_check else set()

    def edition_for(listener: Listener) -> str | None:
        is_replaced = listener.board_code not in (None, board_codes.get(listener.league_id))
        is_out = is_replaced or listener.key_id in ended
        return None if is_out else editions.get(listener.league_id)

    return [edition_for(listener) for listener in listeners]


def _live_keys(key_ids: set[int]) -> set[int]:
    live = Key.objects.filter(pk__in=key_ids, member__active=True, expires_at__gt=timezone.now())
    return set(live.values_list("pk", flat=True))
