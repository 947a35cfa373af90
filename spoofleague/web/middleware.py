"""What stands between every request and its view."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    HttpResponsePermanentRedirect,
)
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin
from whitenoise.middleware import WhiteNoiseFileResponse

from spoofleague.db import disk
from spoofleague.leagues.limits import limit_for
from spoofleague.leagues.models import League
from spoofleague.serving import uploads
from spoofleague.web.errors import busy, not_found, problem, unavailable
from spoofleague.web.refusals import Busy


class SameRequestRedirect(HttpResponsePermanentRedirect):
    status_code = 308


class AppendSlash(CommonMiddleware):
    """After a 301 a client repeats a POST as a GET, whose 200 would read as "already logged"."""

    response_redirect_class = SameRequestRedirect


class CompressStatic(GZipMiddleware):
    """Sends a static file whole, with its length, or each one would cost a new connection."""

    max_random_bytes = 0  # the padding against BREACH: these files hold no secrets
    # A file never changes under its address, and is no page. Its headers can outweigh it.
    _NEEDLESS = (
        "Access-Control-Allow-Origin",
        "Cross-Origin-Opener-Policy",
        "ETag",
        "Last-Modified",
        "Referrer-Policy",
    )

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        is_file = isinstance(response, WhiteNoiseFileResponse) and response.status_code == 200
        if not is_file or request.method != "GET":
            return response
        headers = {name: value for name, value in response.items() if name not in self._NEEDLESS}
        return super().process_response(request, HttpResponse(response, headers=headers))


class CompressPages(GZipMiddleware):
    """Leaves a file alone. To compress it on its way, a thread would wait for its reader."""

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        return response if response.streaming else super().process_response(request, response)


class PlainFailures(MiddlewareMixin):
    """Answers an oversized body, a bad query or method, an absent database or a full disk."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if isinstance(response, HttpResponseNotAllowed):
            allowed = response["Allow"]
            detail = "This address only works from its own button or link. Nothing was changed."
            response = problem(request, 405, "Nothing to see here", detail)
            response["Allow"] = allowed
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if error := request.META.get(uploads.ERROR_IN_ENVIRON):
            return unavailable(request, error)
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return None
        if (limit := limit_for(request)) and limit.of_files:
            return None  # the view keeps a size limit of its own
        return problem(request, 413, "Too large", "The request's body is over the limit of 1 MB.")

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, ValidationError):
            return problem(request, 400, "That didn't work", " ".join(error.messages))
        if isinstance(error, OperationalError | InterfaceError) or disk.is_to_blame(error):
            return unavailable(request, error)
        if isinstance(error, Busy):
            return busy(request)
        if isinstance(error, ObjectDoesNotExist | IntegrityError) and _league_has_gone(request):
            return not_found(request, error)
        return None


def _league_has_gone(request: HttpRequest) -> bool:
    """A write reads again to build its reply, and by then the league may have been deleted."""
    slug = request.resolver_match and request.resolver_match.kwargs.get("slug")
    return bool(slug) and not League.objects.filter(slug=slug).exists()
