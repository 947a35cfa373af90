"""What stands between every request and its view."""

import re
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import InterfaceError, OperationalError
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
from spoofleague.web.errors import busy, problem, unavailable
from spoofleague.web.offline import OUR_FOLDERS
from spoofleague.web.refusals import Busy

SPOOLING_ERROR = "spoofleague.spooling_error"  # in META: why the body could not be kept

# A static file never changes under its address, and is no page. These add 2 KB to a first visit.
_NEEDLESS_ON_A_FILE = ("Cross-Origin-Opener-Policy", "ETag", "Last-Modified", "Referrer-Policy")
# Indentation, and a comment that has its lines to itself: a sixth of a first visit's weight.
# Minifiers save a little more, but those in Python damage nested template strings.
_FOR_READERS = re.compile(rb"^ *(//.*|/\*([^*]|\*(?!/))*\*/)?\n|^ +", re.MULTILINE)


class SameRequestRedirect(HttpResponsePermanentRedirect):
    status_code = 308


class AppendSlash(CommonMiddleware):
    """After a 301 a client repeats a POST as a GET, whose 200 would read as "already logged"."""

    response_redirect_class = SameRequestRedirect


class Compress(GZipMiddleware):
    """Leaves a download alone. To compress it on its way, a thread would wait for its reader."""

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        is_download = isinstance(response, FileResponse) and response.as_attachment
        is_whole = request.method != "HEAD" and response.status_code not in (206, 304)
        if is_download or not is_whole:
            return response
        if response.streaming and _is_our_script_or_style(request):
            response.streaming_content = [_FOR_READERS.sub(b"", response.getvalue())]
            del response["Content-Length"], response["Accept-Ranges"]
        response = super().process_response(request, response)
        if response.streaming and not response.has_header("Content-Length"):
            body = response.getvalue()  # a static file, which is small
            response.streaming_content, response["Content-Length"] = [body], len(body)
            for header in _NEEDLESS_ON_A_FILE:
                del response[header]
        return response


def _is_our_script_or_style(request: HttpRequest) -> bool:
    name = request.path.removeprefix(settings.STATIC_URL)
    return name.startswith(OUR_FOLDERS) and name.endswith((".js", ".css"))


class PlainFailures(MiddlewareMixin):
    """Answers a bad query or method, an absent database, a full disk or a busy site."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if isinstance(response, HttpResponseNotAllowed):
            allowed = response["Allow"]
            detail = "This address only works from its own button or link. Nothing was changed."
            response = problem(request, 405, "Nothing to see here", detail)
            response["Allow"] = allowed
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if error := request.META.get(SPOOLING_ERROR):
            return unavailable(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, ValidationError):
            return problem(request, 400, "That didn't work", " ".join(error.messages))
        if isinstance(error, OperationalError | InterfaceError) or disk.is_to_blame(error):
            return unavailable(request, error)
        if isinstance(error, Busy):
            return busy(request)
        return None
