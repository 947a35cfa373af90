"""`python -m benchmarks.drills.addresses` prints the name, pattern and methods of each address."""

import json
import os
from collections.abc import Iterator
from typing import Any

import django
from django.urls import URLResolver, get_resolver

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def _addresses(patterns: list[Any], prefix: str) -> Iterator[tuple[str, str, str]]:
    for entry in patterns:
        pattern = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from _addresses(entry.url_patterns, pattern)
        elif route := getattr(entry.callback, "cls", None):
            yield from ((m, entry.name, pattern) for m in METHODS if hasattr(route, m.lower()))
        else:
            yield from ((m, entry.name, pattern) for m in ("GET", "POST"))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "spoofleague.settings"
    django.setup()
    print(json.dumps(list(_addresses(get_resolver().url_patterns, "/"))))
