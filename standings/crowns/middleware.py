from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from spoofleague.leagues.models import League
from spoofleague.web.errors import unavailable
from standings.crowns.services import catch_up_with_clock

# Every request runs this, and the ORM takes longer to write it than to run it and read the row.
_OPEN_LEAGUES = "SELECT * FROM leagues_league WHERE NOT deleted AND restoring_since IS NULL"


class CrownDueWeeks(MiddlewareMixin):
    """Crowns the league that an address names, so that nobody sees an overdue king."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if "slug" in kwargs:
            named, name = "slug = %(name)s", kwargs["slug"]
        elif "code" in kwargs:
            named, name = "(board_code = %(name)s OR invite_code = %(name)s)", kwargs["code"]
        else:
            return None
        try:
            for league in League.hidden_too.raw(f"{_OPEN_LEAGUES} AND {named}", {"name": name}):
                catch_up_with_clock(league)
        except (OperationalError, InterfaceError) as error:
            return unavailable(request, error)
        return None
