from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.utils.urls import replace_query_param

from spoofleague.api.permissions import member_of
from spoofleague.api.route import Route, truth_of
from spoofleague.leagues.access import reading
from spoofleague.leagues.models import Key, League, Member
from spoofleague.leagues.roster import Roster, roster_of
from spoofleague.web.paging import Page

PAGE_SIZE = 50


class LeagueRoute(Route):
    """A route under leagues/SLUG/. Handlers find `self.member` and `self.league`."""

    serializer_class: type[BaseSerializer[Any]]  # which builds its replies
    member: Member
    league: League

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        del kwargs["slug"]
        with reading(request), timezone.override(None):  # `admit` turns to the league's zone
            response = super().dispatch(request, *args, **kwargs)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    def admit(self, request: Request) -> None:
        self.member = member_of(request)
        self.league = self.member.league
        self.league.opened_with = cast(Key, request.auth)
        timezone.activate(self.league.calendar.zone)

    def present(self, thing: Any) -> dict[str, Any]:
        return present(self.serializer_class, thing, roster_of(self.league))

    def reply(self, thing: Any, status: int = 200) -> Response:
        return Response(self.present(thing), status=status)

    def paged(self, page: Page[Any], present: Callable[[Any], Any] | None = None) -> Response:
        results = [(present or self.present)(row) for row in page.rows]
        return Response({"results": results, "next": self.link_to_next(page)})

    def link_to_next(self, page: Page[Any]) -> str | None:
        url = self.request.build_absolute_uri()
        if settings.HTTPS:  # every request counts as https, even one straight to 127.0.0.1
            url = settings.PUBLIC_URL + self.request.get_full_path()
        return page.next_cursor and replace_query_param(url, "cursor", page.next_cursor)

    def listed(self, rows: Iterable[Any]) -> Response:
        """A list that is always one page."""
        return self.paged(Page(list(rows), None))


def present(
    serializer: type[BaseSerializer[Any]], thing: Any, roster: Roster | None = None
) -> dict[str, Any]:
    return _made(serializer, False, roster).to_representation(thing)  # type: ignore[arg-type]


def parse(
    serializer: type[BaseSerializer[Any]],
    data: Any,
    partial: bool = False,
    roster: Roster | None = None,
) -> dict[str, Any]:
    return dict(_made(serializer, partial, roster).run_validation(data))  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def _made(
    serializer: type[BaseSerializer[Any]], partial: bool, roster: Roster | None = None
) -> BaseSerializer[Any]:
    """Making a serializer copies each of its fields, and using one in these ways keeps no state."""
    return serializer(partial=partial, context={"roster": roster})


def flag(values: Mapping[str, Any], name: str) -> bool:
    """A true-or-false parameter, false if it is left out."""
    return truth_of(values.get(name) or False, name)
