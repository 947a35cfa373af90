"""A program that follows a release's docs keeps working.

A line leaves interface.json only with its upgrade step in the changelog.
"""

import json

import pytest

from tests.stored import interface, write

RELEASED = json.loads((write.HERE / "interface.json").read_text())


@pytest.mark.parametrize("kind", interface.LISTS)
def test_every_released_address_command_flag_setting_and_api_field_is_there(kind):
    released, now = set(RELEASED[kind]), set(interface.LISTS[kind]())
    assert released
    assert released - now == set()


def test_no_released_route_needs_a_field_that_it_did_not_need():
    released = set(RELEASED["api"])
    newly_required = {
        line
        for line in interface.LISTS["api"]()
        if line.endswith(": required") and line not in released
        # The fields of a new route, or of a new and optional object, are nobody's loss.
        if f"{line.rpartition('.')[0]}: object" in released
    }
    assert newly_required == set()
