"""The pieces that Django REST framework's settings name: sign-in, parsing and errors."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from django.core.exceptions import ValidationError as Refusal
from django.http import Http404
from rest_framework import exceptions, parsers
from rest_framework.authentication import SessionAuthentication
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.leagues import access, keys
from spoofleague.leagues.models import Key, Member
from spoofleague.web.refusals import Conflict

MOST_ERRORS = 10
_LONGEST_KEY, _LONGEST_MESSAGE = 100, 300
_MOST_DIGITS = 100


def slug_of(request: Request) -> str:
    return request.resolver_match.kwargs.get("slug", "") if request.resolver_match else ""


def token_sent(request: Request) -> Key | None:
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return keys.find_key(secret.strip(), Key.Kind.TOKEN) if scheme.lower() == "bearer" else None


def check_not_read_only(request: Request, token: Key | None) -> None:
    """Refuse a write that comes with a read-only token."""
    if token and token.read_only and request.method not in SAFE_METHODS:
        raise exceptions.PermissionDenied(
            "This token is read-only. To change anything, ask an owner for one that can write."
        )


class KeyAuthentication(SessionAuthentication):
    """A bearer token, or the league's sign-in cookie with a CSRF token."""

    def authenticate(self, request: Request) -> tuple[Member, Key] | None:
        if request.META.get("HTTP_AUTHORIZATION"):
            key = token_sent(request)
            if key is None:
                raise exceptions.AuthenticationFailed("That token is wrong, or was revoked.")
            # Here and not among the permissions, which each route chooses for itself.
            check_not_read_only(request, key)
        else:
            key = access.device_key(request, slug_of(request))
            if key is None:
                return None
            self.enforce_csrf(request)
        return key.member, key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class JSONParser(parsers.JSONParser):
    def parse(self, stream: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            body = json.load(stream, parse_int=_whole_number, parse_constant=_no_number)
        except ValueError as error:
            raise exceptions.ParseError(f"The body is not JSON: {error}.") from None
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply.") from None
        return {} if body is None else body  # some clients send null for no body


def _whole_number(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise exceptions.ParseError(f"A number can have at most {_MOST_DIGITS} digits.")
    return int(digits)


def _no_number(name: str) -> None:
    raise ValueError(f"{name} is not a number")


class OneFormat(DefaultContentNegotiation):
    """Each route has one format, so a client that asks for another still gets an answer."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


def _sentences(detail: Any, item: str, where: str = "") -> Iterator[str]:
    """Flatten nested errors, saying where each one is."""
    if isinstance(detail, str):
        yield f"{where}{detail}"
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        if isinstance(inner, str) or key == "non_field_errors":
            yield from _sentences(inner, item, where)
        elif isinstance(key, int):
            yield from _sentences(inner, "Item", f"{where}{item} {key + 1}: ")
        else:
            yield from _sentences(inner, "Item", f"{where}{key}: ")


def _short(text: str, limit: int) -> str:
    """A message may quote what was sent. Its middle goes, since its end says what is wrong."""
    text = text.encode(errors="replace").decode()  # half a surrogate pair can't be sent back
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[-limit // 2 :]}"


def _by_field(errors: Mapping[Any, Any]) -> dict[str, list[str]]:
    return {
        _short(field, _LONGEST_KEY): [
            _short(sentence, _LONGEST_MESSAGE)
            for sentence in _sentences(detail, "Round" if field == "rounds" else "Item")
        ]
        for field, detail in errors.items()
    }


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # which imports this module

    if isinstance(error, Refusal):
        fields = error.message_dict if hasattr(error, "error_dict") else None
        return Response(fields or {"detail": " ".join(error.messages)}, status=400)
    if isinstance(error, Conflict):
        return Response({"detail": str(error), **error.details}, status=409)
    if isinstance(error, exceptions.ValidationError) and isinstance(error.detail, dict):
        errors = _by_field(error.detail)
        general = errors.pop("non_field_errors", [])
        return Response(errors or {"detail": " ".join(general)}, status=400)
    if isinstance(error, Http404):
        error = exceptions.NotFound("That is not in this league.")
    if isinstance(error, exceptions.APIException) and isinstance(error.detail, str):
        error.detail = exceptions.ErrorDetail(_short(error.detail, _LONGEST_MESSAGE))
    return exception_handler(error, context)
