"""Addresses that take a file far larger than other requests, but only from those who may send it.

The web server asks before it takes in such a body, and `SizeLimit` before anything parses one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

BODY_TO_COME = "spoofleague.body_to_come"  # in META: answer 100 if the body is wanted
_View = TypeVar("_View")


@dataclass(frozen=True)
class LargeUpload:
    largest_body: int
    # The reply to a request that is not let in, or is too large. It must not read the body.
    refusal: Callable[[HttpRequest, bool], HttpResponse | None]

    def __call__(self, view: _View) -> _View:
        """Mark a view, or a route's class."""
        view.large_upload = self  # type: ignore[attr-defined]
        return view


def large_upload_of(view: object) -> LargeUpload | None:
    return getattr(getattr(view, "cls", view), "large_upload", None)


def large_upload_at(path: str) -> LargeUpload | None:
    try:
        return large_upload_of(resolve(path).func)
    except Resolver404:
        return None
