"""All that a program can use of this checkout: Python names, addresses, commands and API fields.

`python -m tests.stored.interface` prints it, and each release keeps a copy as interface.json.
"""

import inspect
import json
import os
from importlib import import_module
from pathlib import Path

import django

APPS = ("spoofleague", "games", "standings")


def arguments_of(function):
    """As they are written, less the annotations: ["league", "by=None", "*", "emoji", "**rest"]."""
    written = []
    for each in inspect.signature(function).parameters.values():
        if each.kind == each.KEYWORD_ONLY and not any(w.startswith("*") for w in written):
            written.append("*")
        if each.kind == each.VAR_POSITIONAL:
            written.append("*args")
        elif each.kind == each.VAR_KEYWORD:
            written.append("**kwargs")
        elif each.default is each.empty:
            written.append(each.name)
        else:
            plain = each.default is None or type(each.default) in (bool, int, str, tuple)
            written.append(f"{each.name}={each.default!r}" if plain else f"{each.name}=...")
    return written


def _members_of(cls):
    """A class's constructor, methods, properties and fields. Only what is called has arguments."""
    members = {}
    for name, value in vars(cls).items():
        if name.startswith("_") and name not in ("__init__", "__call__"):
            continue
        if inspect.isfunction(value) or isinstance(value, classmethod | staticmethod):
            members[name] = arguments_of(getattr(cls, name))
        elif inspect.isdatadescriptor(value) or hasattr(value, "attrname"):
            members[name] = None
    if hasattr(cls, "_meta") and hasattr(cls, "objects"):
        members |= dict.fromkeys(field.name for field in cls._meta.fields)
    return members | dict.fromkeys(getattr(cls, "__members__", ()))


def _names_in(module):
    from django.dispatch import Signal

    names = {}
    for name, value in vars(module).items():
        if name.startswith("_"):
            continue
        if isinstance(value, Signal):
            if module.__name__.endswith("signals"):
                names[name] = None
        elif getattr(value, "__module__", None) != module.__name__:
            continue
        elif inspect.isclass(value):
            names[name] = None
            names |= {f"{name}.{member}": each for member, each in _members_of(value).items()}
        elif inspect.isfunction(inspect.unwrap(value)) or hasattr(value, "apply_async"):
            names[name] = arguments_of(getattr(value, "run", value))
    return names


def _modules():
    root = Path(import_module("spoofleague").__file__).parents[1]
    files = sorted(path.relative_to(root) for app in APPS for path in (root / app).rglob("*.py"))
    paths = (".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files)
    return {
        path: _names_in(import_module(path))
        for path in paths
        if not path.startswith("spoofleague.compat")
    }


def _addresses():
    from tests.furnishing import addresses

    return [f"{address.name} /{address.pattern}" for address in addresses()]


def _commands():
    from django.core.management import BaseCommand, get_commands, load_command_class

    shared = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, app in get_commands().items():
        if app.startswith(APPS):
            yield name
            for action in load_command_class(app, name).create_parser("", name)._actions:
                if action.dest not in shared:
                    yield from (f"{name} {flag}" for flag in action.option_strings or [action.dest])


def _tasks():
    from spoofleague.celery import app

    app.loader.import_default_modules()
    return [name for name in app.tasks if name.startswith(APPS)]


def _template_tags():
    from django.template import engines

    for name, library in engines["django"].engine.template_libraries.items():
        for tag, function in (library.tags | library.filters).items():
            if function.__module__.startswith(APPS):
                yield f"{name} {tag}"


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


LISTS = {
    "addresses": _addresses,
    "commands": _commands,
    "tasks": _tasks,
    "template tags": _template_tags,
    "api": _api,
}


def as_json():
    """A name to a line, so that two releases can be compared."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    modules = {
        path: {name: each if each is None else ", ".join(each) for name, each in names.items()}
        for path, names in _modules().items()
    }
    lists = {kind: sorted(set(find())) for kind, find in LISTS.items()}
    return json.dumps({"modules": modules, **lists}, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    print(as_json(), end="")
