from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer, BooleanField
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from spoofleague.api.protocol import slug_of
from spoofleague.leagues.access import OWNERS_ONLY, open_league
from spoofleague.leagues.models import Key, League, Member
from spoofleague.paging import Page
from spoofleague.refusals import refuse

PAGE_SIZE = 50


class LeagueView(APIView):
    """A route under leagues/SLUG/. Handlers find `self.member` and `self.league`."""

    owner_methods: tuple[str, ...] = ()
    member: Member
    league: League

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        del kwargs["slug"]
        with timezone.override(None):  # `initial` turns to the league's zone
            response = super().dispatch(request, *args, **kwargs)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not isinstance(request.auth, Key):
            raise exceptions.NotAuthenticated("Send a token: Authorization: Bearer TOKEN.")
        self.member = request.auth.member
        self.league = self.member.league
        if self.league.slug != slug_of(request):
            raise Http404
        method = "GET" if request.method == "HEAD" else request.method
        if method in self.owner_methods and not self.member.is_owner:
            raise exceptions.PermissionDenied(OWNERS_ONLY)
        timezone.activate(open_league(self.league).calendar.zone)

    def paged(self, page: Page[Any], present: Callable[[Any], Any]) -> Response:
        url = self.request.build_absolute_uri()
        following = page.next_cursor and replace_query_param(url, "cursor", page.next_cursor)
        return Response({"results": [present(row) for row in page.rows], "next": following})


def parse(
    serializer: type[BaseSerializer[Any]], data: Any, partial: bool = False
) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        raise exceptions.ParseError("The body must be a JSON object.")
    validator = _validator(serializer, partial)  # type: ignore[arg-type]
    return dict(validator.run_validation(data))


@cache
def _validator(serializer: type[BaseSerializer[Any]], partial: bool) -> BaseSerializer[Any]:
    """Validating keeps no state, and making a serializer copies every one of its fields."""
    return serializer(partial=partial)


def flag(values: Mapping[str, Any], name: str) -> bool:
    """A true-or-false parameter, false if it is left out."""
    try:
        return BooleanField().to_internal_value(values.get(name) or False)
    except exceptions.ValidationError:
        raise refuse(name, "Must be true or false.") from None
