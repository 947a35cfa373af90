"""What the reference adds to the bare schema: an introduction, groups and examples.

The settings name `add_guide`, so none of this is imported until somebody asks for the schema.
"""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from spoofleague.api.examples import EXAMPLES, SITE, Example
from spoofleague.api.groups import GROUPS
from spoofleague.api.schema import error_reply

_INTRODUCTION = Path(__file__).with_name("introduction.md")
_IN_THE_PATH = {
    "slug": "Your league's slug, from `GET /api/v1/me/`.",
    "game_id": "The game's `id`.",
    "player_id": "The player's `id`.",
    "season_id": "The season's `id`.",
    "championship_id": "The championship's `id`.",
    "table_id": "The table's `id`.",
    "token_id": "The token's `id`, and not its secret.",
    "webhook_id": "The webhook's `id`.",
    "import_id": "The import's `id`.",
    "day": "Any day of the week.",
}


def add_guide(result: dict[str, Any], request: HttpRequest | None, **_: Any) -> dict[str, Any]:
    introduction = _INTRODUCTION.read_text(encoding="utf-8")
    result["info"]["description"] = introduction.replace(SITE, _address_of_site(request))
    result["tags"] = [{"name": name, "description": about} for name, about in GROUPS.items()]
    operations = {
        operation["operationId"]: operation
        for methods in result["paths"].values()
        for operation in methods.values()
    }
    for operation in operations.values():
        _describe_path(operation)
    for example in EXAMPLES:
        _add_example(operations[example.operation], example)
    return result


def _address_of_site(request: HttpRequest | None) -> str:
    if request is None:
        return SITE
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


def _describe_path(operation: dict[str, Any]) -> None:
    """The path's parameters come before the query's, and the slug is the first of them."""
    parameters = operation.get("parameters", [])
    parameters.sort(key=lambda parameter: (parameter["in"] != "path", parameter["name"] != "slug"))
    for parameter in parameters:
        if parameter["in"] == "path" and parameter["name"] in _IN_THE_PATH:
            parameter["description"] = _IN_THE_PATH[parameter["name"]]


def _add_example(operation: dict[str, Any], example: Example) -> None:
    """A query goes in the reply's caption. On a parameter, Try it out would send it unasked."""
    if example.body is not None and example.status < 300:
        _show(operation["requestBody"], example.title, {"value": example.body})
    if example.reply is not None:
        caption = {"description": f"In reply to `?{example.query}`"} if example.query else {}
        reply = operation["responses"][str(example.status)]
        if "$ref" in reply:
            reply = operation["responses"][str(example.status)] = error_reply(str(example.status))
        _show(reply, example.title, {"value": example.reply, **caption})


def _show(message: dict[str, Any], title: str, shown: dict[str, Any]) -> None:
    message["content"]["application/json"].setdefault("examples", {})[title] = shown
