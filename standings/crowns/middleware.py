from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from spoofleague.leagues.models import League
from spoofleague.web.errors import unavailable
from standings.crowns.services import catch_up_with_clock


class CrownDueWeeks(MiddlewareMixin):
    """Crowns the league that an address names, so that nobody sees an overdue king."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if "slug" in kwargs:
            named = Q(slug=kwargs["slug"])
        elif "code" in kwargs:
            named = Q(board_code=kwargs["code"]) | Q(invite_code=kwargs["code"])
        else:
            return None
        try:
            for league in League.objects.filter(named):
                catch_up_with_clock(league)
        except (OperationalError, InterfaceError) as error:
            return unavailable(request, error)
        return None
