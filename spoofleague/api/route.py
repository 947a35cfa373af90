"""What every route does before its handler runs, so that a slip in a script changes nothing."""

import json
from collections.abc import Hashable, Iterator, Mapping
from itertools import islice
from typing import Any, cast

from django.http import HttpRequest, QueryDict
from rest_framework import exceptions
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.serializers import BooleanField
from rest_framework.views import APIView

from spoofleague.api.operations import Operation, operation_of, unknown_inside
from spoofleague.api.protocol import MOST_ERRORS, JSONParser
from spoofleague.web.refusals import refuse

# What the reply to a write adds to the thing itself.
_REMARKS = ("notices", "last_copy", "crowns_moved")


class _JSONByAnyName(JSONParser):
    media_type = "*/*"


class Route(APIView):
    """Refuses whatever its handler's `extend_schema` does not declare.

    A handler that declares `dry_run` must write nothing while `self.dry_run` is true.
    """

    operation: Operation | None = None  # for a method that the route does not have
    dry_run: bool

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.admit(request)
        if self.operation:
            self.check_input(request, self.operation)

    def admit(self, request: Request) -> None:
        """Called once the permissions have passed, and before the body is read."""

    def as_read(self) -> Mapping[str, Any]:
        """The thing that this request changes, as a reply would give it now."""
        if self.request.method in ("PUT", "PATCH", "DELETE") and hasattr(self, "get"):
            reading: Mapping[str, Any] = self.get(self.request, **self.kwargs).data
            return reading
        return {}

    def also_takes(self, name: str) -> bool:
        """Whether the body may have this field, which no serializer lists."""
        return False

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        method = "GET" if request.method == "HEAD" else str(request.method)
        if method in self.allowed_methods and method != "OPTIONS":
            self.operation = operation_of(cast(Hashable, type(self)), method)
            if not self.operation.body:  # to name whatever was sent all the same
                self.parser_classes = (FormParser, MultiPartParser, _JSONByAnyName)
        return super().initialize_request(request, *args, **kwargs)

    def check_input(self, request: Request, operation: Operation) -> None:
        query, body = request.query_params, request.data
        if not isinstance(body, Mapping):
            raise exceptions.ParseError("The body must be a JSON object.")
        self.dry_run = _asks_for_dry_run(query, body)
        if self.dry_run and not operation.has_preview:
            raise refuse("dry_run", "This operation has no preview. Nothing was done.")
        errors = dict(islice(_slips_in_query(operation, query), MOST_ERRORS))
        errors.update(islice(self._slips_in_body(operation, body), MOST_ERRORS))
        if errors:
            raise exceptions.ValidationError(errors)

    def _slips_in_body(
        self, operation: Operation, body: Mapping[str, Any]
    ) -> Iterator[tuple[str, Any]]:
        others = []
        for name, value in body.items():
            if name in operation.body:
                if error := next(unknown_inside(operation.body[name], value), None):
                    yield name, error
            elif name != "dry_run" and not self.also_takes(name):
                others.append(name)
        read = json.loads(JSONRenderer().render(self.as_read())) if others else {}
        for name in others:
            if name not in read:
                if not (read and name in _REMARKS):
                    yield name, [operation.why_not_in_body(name)]
            elif body[name] != read[name]:
                yield name, ["This can't be changed here. Leave it out, or send it as it is now."]


def _slips_in_query(operation: Operation, query: QueryDict) -> Iterator[tuple[str, Any]]:
    for name, values in query.lists():
        if name == "dry_run":
            continue
        if name in operation.query:
            if len(values) > 1:
                yield name, ["Give this only once."]
        elif name == "format":  # many clients add it, and each route has only one
            if name in operation.body and values != ["json"]:
                yield name, [operation.why_not_in_query(name)]
        else:
            yield name, [operation.why_not_in_query(name)]


def _asks_for_dry_run(*places: Mapping[str, Any]) -> bool:
    """True unless it is left out or says false, wherever it stands. Bare, it says true."""
    said: list[Any] = []
    for place in places:
        if "dry_run" in place:
            said += place.getlist("dry_run") if isinstance(place, QueryDict) else [place["dry_run"]]
    return any(value in ("", None) or truth_of(value, "dry_run") for value in said)


def truth_of(value: Any, name: str) -> bool:
    try:
        return BooleanField().to_internal_value(value)
    except exceptions.ValidationError:
        raise refuse(name, "Must be true or false.") from None
