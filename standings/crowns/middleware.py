from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from spoofleague.db.rows import select
from spoofleague.leagues.models import League
from spoofleague.web.errors import unavailable
from standings.crowns.services import catch_up_with_clock

_OPEN_LEAGUES = "leagues_league WHERE NOT deleted AND restoring_since IS NULL"


class CrownDueWeeks(MiddlewareMixin):
    """Crowns the league that an address names, so that nobody sees an overdue king."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if "slug" in kwargs:
            named, names = "slug = %s", [kwargs["slug"]]
        elif "code" in kwargs:
            named, names = "(board_code = %s OR invite_code = %s)", [kwargs["code"]] * 2
        else:
            return None
        try:
            for [league] in select([League], f"{_OPEN_LEAGUES} AND {named}", names):
                catch_up_with_clock(league)
        except (OperationalError, InterfaceError) as error:
            return unavailable(request, error)
        return None
