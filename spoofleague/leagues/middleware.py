"""Keeps each request within its limits, and answers for a league that went from under one."""

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from spoofleague.leagues.limits import limit_for, seconds_to_wait
from spoofleague.leagues.models import League
from spoofleague.web.errors import not_found, problem, unavailable


class SizeLimit(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return None
        if (limit := limit_for(request)) and limit.of_files:
            return None  # the view keeps a size limit of its own
        return problem(request, 413, "Too large", "The request's body is over the limit of 1 MB.")


class RateLimits(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if not settings.RATE_LIMITS or (limit := limit_for(request)) is None:
            return None
        try:
            wait = seconds_to_wait(limit, request.META.get("REMOTE_ADDR", ""))
        except (OperationalError, InterfaceError) as error:
            return unavailable(request, error)
        if not wait:
            return None
        detail = f"Too many {limit.what} from your address. Try again in {wait} seconds."
        response = problem(request, 429, "Not so fast", detail)
        response["Retry-After"] = str(wait)
        return response


class DeletedLeague(MiddlewareMixin):
    """A write reads again to build its reply, and by then the league may have been deleted."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        slug = request.resolver_match and request.resolver_match.kwargs.get("slug")
        lacks_a_row = isinstance(error, ObjectDoesNotExist | IntegrityError)
        if slug and lacks_a_row and not League.objects.filter(slug=slug).exists():
            return not_found(request, error)
        return None
