"""A program written against a release keeps working. Never change a stored list to pass these."""

import json
from functools import reduce
from importlib import import_module

import pytest

from tests.stored import interface, write

RELEASES = {
    path.parent.name: json.loads(path.read_text()) for path in write.HERE.glob("*/interface.json")
}


def parts_of(arguments):
    """Those that may be given by place, and those that must be given by name."""
    star = next((n for n, each in enumerate(arguments) if each.startswith("*")), len(arguments))
    return arguments[:star], [each for each in arguments[star:] if each != "*"]


def still_takes(old, new):
    """Whether every call that fitted the old arguments fits the new, and means the same."""
    (old_by_place, old_by_name), (new_by_place, _) = parts_of(old), parts_of(new)
    # An argument that had to be given may have gained a default.
    new = [each.partition("=")[0] if each.partition("=")[0] in old else each for each in new]
    added = [each for each in new if each not in old]
    return (
        new[: len(old_by_place)] == old_by_place
        and len(new_by_place) >= len(old_by_place)
        and set(old_by_name) <= set(new)
        and all("=" in each or each.startswith("*") for each in added)
    )


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("league, by=None", True),
        ("league=None, by=None, voided=False", True),
        ("league, by=None, *, quietly=False", True),
        ("league, by=None, *, quietly", False),
        ("league, voided=False, by=None", False),
        ("league, *, by=None", False),
        ("league, author=None", False),
        ("league, by=1", False),
        ("league, by", False),
        ("league", False),
    ],
)
def test_arguments_may_only_be_added_and_only_with_a_default(new, fits):
    assert still_takes(["league", "by=None"], new.split(", ")) == fits


def faults_in(path, names):
    module = import_module(path)
    for name, arguments in names.items():
        try:
            found = reduce(getattr, name.split("."), module)
        except AttributeError:
            yield f"{path}.{name} is gone"
            continue
        if arguments is not None:
            now = interface.arguments_of(getattr(found, "run", found))
            if not still_takes(arguments.split(", ") if arguments else [], now):
                yield f"{path}.{name}({arguments}) now takes ({', '.join(now)})"


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_module_function_and_class_is_there_with_its_arguments(release):
    modules = RELEASES[release]["modules"]
    assert len(modules) > 200
    assert [fault for path in modules for fault in faults_in(path, modules[path])] == []


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("kind", interface.LISTS)
def test_every_released_address_command_flag_task_tag_and_api_field_is_there(release, kind):
    released, now = set(RELEASES[release][kind]), set(interface.LISTS[kind]())
    assert released
    assert released - now == set()


@pytest.mark.parametrize("release", RELEASES)
def test_no_released_route_needs_a_field_that_it_did_not_need(release):
    released = set(RELEASES[release]["api"])
    newly_required = {
        line
        for line in interface.LISTS["api"]()
        if line.endswith(": required") and line not in released
        # The fields of a new route, or of a new and optional object, are nobody's loss.
        if f"{line.rpartition('.')[0]}: object" in released
    }
    assert newly_required == set()
