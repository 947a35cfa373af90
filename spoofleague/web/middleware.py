"""What stands between every request and its view."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    HttpResponsePermanentRedirect,
)
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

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


class Compress(GZipMiddleware):
    """Leaves a download alone. To compress it on its way, a thread would wait for its reader."""

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        is_download = isinstance(response, FileResponse) and response.as_attachment
        if is_download or response.status_code in (206, 304):  # part of a file, or none of it
            return response
        return super().process_response(request, response)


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
