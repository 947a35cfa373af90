"""What the user docs promise to a program: addresses, commands, settings and the API's fields."""

import json
import re
from pathlib import Path

APPS = ("spoofleague", "games", "standings")
ROOT = Path(__file__).parents[2]
# The addresses that people hand out, bookmark or monitor.
HANDED_OUT = {
    *("start", "home", "join", "signin_code", "signin_link", "board", "board_card"),
    *("api_reference", "api_schema", "healthz", "scheduler_health"),
}


def _addresses():
    from tests.furnishing import addresses

    return [f"/{address.pattern}" for address in addresses() if address.name in HANDED_OUT]


def _settings():
    """The environment variables that are both documented and read."""
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/settings.md").read_text(), re.M)
    source = "".join(path.read_text() for path in (ROOT / "spoofleague").rglob("*.py"))
    return [name for name in documented if f'"{name}"' in source]


def _commands():
    from django.core.management import BaseCommand, get_commands, load_command_class

    shared = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, app in get_commands().items():
        if app.startswith(APPS):
            yield name
            for action in load_command_class(app, name).create_parser("", name)._actions:
                if action.dest not in shared:
                    yield from (f"{name} {flag}" for flag in action.option_strings or [action.dest])


def _fields(schema, components, path):
    """Each field under an OpenAPI schema, as its path, its type and whether it is always there."""
    if "allOf" in schema:
        [schema] = schema["allOf"]
    if "$ref" in schema:
        schema = components[schema["$ref"].rpartition("/")[2]]
    yield f"{path}: {schema.get('format') or schema.get('type')}"
    if "items" in schema:
        yield from _fields(schema["items"], components, f"{path}[]")
    for name, inner in schema.get("properties", {}).items():
        if name in schema.get("required", ()) and " takes " in path:
            yield f"{path}.{name}: required"
        yield from _fields(inner, components, f"{path}.{name}")


def _api():
    from drf_spectacular.generators import SchemaGenerator

    document = SchemaGenerator().get_schema(public=True)
    components = document["components"]["schemas"]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path.replace('/api/v1/leagues/{slug}', '')}"
            for parameter in operation.get("parameters", ()):
                if parameter["in"] == "query":
                    yield f"{route} takes ?{parameter['name']}"
            bodies = {"takes body": operation.get("requestBody", {})}
            for status, reply in operation["responses"].items():
                if status < "300":
                    yield f"{route} gives {status}"
                    bodies[f"gives {status}"] = reply
            for side, body in bodies.items():
                for content in body.get("content", {}).values():
                    yield from _fields(content["schema"], components, f"{route} {side}")


LISTS = {"addresses": _addresses, "commands": _commands, "settings": _settings, "api": _api}


def as_json():
    """A name to a line, so that two releases can be compared."""
    lists = {kind: sorted(set(find())) for kind, find in LISTS.items()}
    return json.dumps(lists, indent=1, ensure_ascii=False) + "\n"
