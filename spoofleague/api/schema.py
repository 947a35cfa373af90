"""What routes use to describe themselves, and how an operation is named and described."""

import re
from functools import cache
from typing import Any

from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter, inline_serializer
from rest_framework import serializers

from spoofleague.api.permissions import MembersReadOwnersWrite, Owners

CURSOR = OpenApiParameter("cursor", str, description="A place in the list, taken from `next`.")


@cache
def list_of(item: type[serializers.BaseSerializer[Any]]) -> serializers.BaseSerializer[Any]:
    name = item.__name__.removesuffix("Serializer")
    fields = {"results": item(many=True), "next": serializers.CharField(allow_null=True)}
    return inline_serializer(f"{name}List", fields)


class AutoSchema(openapi.AutoSchema):
    def get_operation_id(self) -> str:
        return "_".join([self.method.lower(), *(self._words_of_path() or ["league"])])

    def get_tags(self) -> list[str]:
        return self._words_of_path()[:1] or ["leagues"]

    def get_summary(self) -> str | None:
        """The first sentence of the handler's docstring."""
        return self._docstring()[0] or None

    def get_description(self) -> str:  # type: ignore[override]
        """The rest of the docstring, and who may ask."""
        return f"{self._docstring()[1]}\n\n{self._who_may_ask()}".strip()

    def _words_of_path(self) -> list[str]:
        route = self.path.removeprefix("/api/v1/").removeprefix("leagues/{slug}/")
        return re.findall(r"\w+", route.replace("{", "by_"))

    def _docstring(self) -> tuple[str, str]:
        first, *rest = re.split(r"\.(?:\s+|$)", super().get_description(), maxsplit=1)
        return first, "".join(rest)

    def _who_may_ask(self) -> str:
        permissions = self.view.permission_classes
        owners_write = MembersReadOwnersWrite in permissions and self.method != "GET"
        return "**Owners only.**" if Owners in permissions or owners_write else ""


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "spoofleague.api.permissions.KeyAuthentication"
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        where = "An owner makes one under Settings → API tokens. Creating a league gives one too."
        return {"type": "http", "scheme": "bearer", "description": where}
