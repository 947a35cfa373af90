"""A slip in a script changes nothing. The operations are found from the schema."""

import json
import re
import tracemalloc
from contextlib import contextmanager
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from drf_spectacular.generators import SchemaGenerator
from rest_framework.serializers import ListField, ListSerializer, Serializer

from spoofleague.api.base import Route
from spoofleague.api.fields import ShortList
from spoofleague.api.operations import operation_of
from tests.furnishing import addresses, furnish

ROUTES = [a for a in addresses() if a.pattern.startswith("api/") and hasattr(a.view, "cls")]
OPERATIONS = [
    (method, address)
    for address in ROUTES
    if address.name != "api_schema"
    for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
    if hasattr(address.view.cls, method.lower())
]
WRITES = [(method, address) for method, address in OPERATIONS if method != "GET"]
SHEET = b'date,players,loser\n2020-04-01,"Ash, Bo",Bo\n'


@pytest.fixture
def furnished(clock, db, settings):
    settings.PRIVATE_WEBHOOKS, settings.RATE_LIMITS = True, False
    return furnish()


def good_request(crew, ids, method, address):
    """A query and a body that would be carried out, for each operation with a preview or a file."""
    return {
        "PATCH api_league": ("", {"name": "C Shift"}),
        "DELETE api_league": ("name=B+Shift", {}),
        "PATCH api_player": ("", {"guest": True}),
        "POST api_merge_player": ("", {"into": crew.id("Hal")}),
        "POST api_imports": ("", {"file": SimpleUploadedFile("old.csv", SHEET)}),
        "POST api_restores": ("", {"file": SimpleUploadedFile("export.json", b"{}")}),
    }.get(f"{method} {address.name}", ("", {}))


def send(crew, method, path, body):
    """The reply, and the statements that would have changed the book."""
    kind = "multipart" if "file" in body else "json"
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        if method == "GET":
            reply = crew.api.generic("GET", path, json.dumps(body), "application/json")
        else:
            reply = getattr(crew.api, method.lower())(path, body, format=kind)
        transaction.set_rollback(True)
    return reply, [q["sql"] for q in queries if re.match("INSERT|UPDATE|DELETE", q["sql"])]


def test_every_route_is_checked_and_every_operation_is_found():
    assert [a.name for a in ROUTES if not issubclass(a.view.cls, Route)] == ["api_schema"]
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    assert len(OPERATIONS) == sum(map(len, paths.values())) > 60


def test_no_write_is_carried_out_with_dry_run(furnished):
    crew, ids = furnished
    previewed = set()
    dry_runs = [("dry_run=true", {}), ("", {"dry_run": True})]
    for (method, address), (in_query, in_body) in product(WRITES, dry_runs):
        query, body = good_request(crew, ids, method, address)
        path = f"{address.filled(ids)}?{query}&{in_query}"
        reply, written = send(crew, method, path, body | in_body)
        assert written == [], (method, path, in_body)
        if operation_of(address.view.cls, method).has_preview:
            assert reply.status_code == 200, (address.name, reply.json())
            previewed.add(address.name)
        else:
            assert (reply.status_code, list(reply.json())) == (400, ["dry_run"]), address.name
    assert previewed >= {
        "api_league",
        "api_player",
        "api_merge_player",
        "api_forget_player",
        "api_imports",
    }


@pytest.mark.parametrize(
    ("in_query", "in_body"),
    [
        ("dry_run", {}),
        ("dry_run=true&dry_run=false", {}),
        ("", {"dry_run": ""}),
        ("dry_run=false", {"dry_run": "1"}),
    ],
)
def test_a_dry_run_that_is_bare_or_says_both_is_a_dry_run(crew, in_query, in_body):
    body = {"name": "C Shift"} | in_body
    previewed = crew.api.patch(crew.route(f"?{in_query}"), body)
    refused = crew.api.post(crew.route(f"tokens/?{in_query}"), body)
    assert (previewed.status_code, crew.league.name) == (200, "B Shift")
    assert (refused.status_code, list(refused.json())) == (400, ["dry_run"])


@pytest.mark.parametrize("said", [None, "maybe", [], {"a": 1}])
def test_a_dry_run_that_is_not_clear_is_no_leave_to_write(crew, said):
    crew.api.patch(crew.route(), {"name": "C Shift", "dry_run": said})
    assert crew.league.name == "B Shift"


def test_a_dry_run_in_a_form_stops_a_route_that_takes_no_body(crew):
    path = crew.route("?name=B+Shift")
    reply = crew.api.generic("DELETE", path, "dry_run", "application/x-www-form-urlencoded")
    assert reply.json() == {"dry_run": ["This operation has no preview. Nothing was done."]}


@pytest.mark.parametrize(("body", "kind"), [("{}", "text/plain"), ("null", "application/json")])
def test_an_empty_body_of_any_kind_does_for_a_route_that_takes_none(crew, body, kind):
    path = crew.route(f"games/{crew.play('Ash Bo', 'Bo').uuid}/")
    assert crew.api.generic("DELETE", path, body, kind).status_code == 204


def test_a_dry_run_that_says_false_is_carried_out(crew):
    assert crew.api.patch(crew.route("?dry_run=0"), {"name": "C", "dry_run": False}).data["name"]
    assert crew.league.name == "C"
    assert crew.api.delete(crew.route("?name=C&dry_run=false")).status_code == 204


def test_every_operation_refuses_what_it_does_not_take(furnished):
    crew, ids = furnished
    surprises = [("surprise=1", {}), ("", {"surprise": 1})]
    for (method, address), (in_query, in_body) in product(OPERATIONS, surprises):
        query, body = good_request(crew, ids, method, address)
        path = f"{address.filled(ids)}?{query}&{in_query}"
        reply, written = send(crew, method, path, body | in_body)
        outcome = reply.status_code, list(reply.json()), written
        assert outcome == (400, ["surprise"], []), f"{method} {address.name}"


@pytest.mark.parametrize(
    ("route", "slip", "said"),
    [
        ("games/", {"playedAt": "2026-03-01T10:00"}, {"playedAt": "Did you mean played_at?"}),
        ("games/", {"looser": 1}, {"looser": "Did you mean loser?"}),
        ("games/", {"rounds": [{}, {"Out": 1}]}, {"rounds": "Round 2: Out: There is no such"}),
        ("games/", {"voided": True}, {"voided": "Only replies have this field."}),
        ("games/?undo=true", {}, {"undo": "This goes in the body"}),
        ("players/", {"carried": {"wins": 1, "losses": 1, "draws": 1}}, {"carried": "draws:"}),
        ("tokens/", {"readOnly": True}, {"readOnly": "Did you mean read_only?"}),
        ("players/1/merge/", {"dryRun": True}, {"dryRun": "Did you mean dry_run?"}),
        ("tab/clear/", {"as_of": 1}, {"as_of": "This goes in the query"}),
        ("webhooks/?format=slack", {}, {"format": "This goes in the body"}),
    ],
)
def test_a_refusal_names_the_slip_and_what_was_meant(crew, route, slip, said):
    [(field, [message])] = crew.api.post(crew.route(route), slip).json().items()
    assert said[field] in message


def test_an_import_takes_answers_to_its_questions_and_nothing_else(crew):
    def send_sheet(**answers):
        body = {"file": SimpleUploadedFile("old.csv", SHEET), **answers}
        return crew.api.post(crew.route("imports/"), body, format="multipart").json()

    assert "Did you mean dry_run?" in send_sheet(dryrun="true")["dryrun"][0]
    assert send_sheet(**{"column_3": "loser", "name:zed": "new", "mark:x": "lost"})["imported"] == 1


def test_what_was_read_can_be_sent_back_and_changes_nothing(furnished):
    crew, ids = furnished
    patched = [address for method, address in WRITES if method == "PATCH"]
    for address in patched:
        path = address.filled(ids)
        read = crew.api.get(path).json()
        assert crew.api.patch(f"{path}?format=json", read).json() == read
    assert len(patched) >= 4


def test_a_game_that_was_read_is_corrected_by_changing_it_and_sending_it_back(crew):
    path = crew.route(f"games/{crew.play('Ash Bo Cy', 'Bo').uuid}/")
    read = crew.api.get(path).json()
    renamed = crew.api.patch(path, read | {"loser": read["loser"] | {"name": "Cy"}})
    assert "is Bo. To mean somebody else, send their id." in renamed.json()["loser"][0]
    voided = crew.api.patch(path, read | {"voided": True})
    assert voided.json()["voided"][0].startswith("This can't be changed here.")

    corrected = crew.api.patch(path, read | {"loser": read["players"][2]}).json()
    assert corrected["loser"]["name"] == "Cy"
    crew.api.delete(path)
    assert crew.api.patch(path, corrected).status_code == 409


def test_a_table_that_was_read_can_be_sent_back_with_its_result(furnished):
    crew, _ = furnished
    night = crew.get("championships/")["results"][0]
    table = next(table for table in night["rounds"][0]["tables"] if len(table["players"]) > 2)
    path = crew.route(f"championships/{night['id']}/tables/{table['id']}/")
    assert crew.api.put(path, table | {"order": table["players"]}).status_code == 200


def lists_in(fields, wrap=lambda body: body):
    """Each list that a body can have, and how to put a value in its place."""
    for name, field in fields.items():

        def place(value, name=name):
            return wrap({name: value})

        if isinstance(field, ListField | ListSerializer):
            yield field, place
            if isinstance(field.child, Serializer):
                yield from lists_in(field.child.fields, lambda body, place=place: place([body]))
        elif isinstance(field, Serializer):
            yield from lists_in(field.fields, place)


@contextmanager
def capped(lists):
    """An empty list in a body takes 60 bytes once it is parsed, and 1,400 if it is read."""
    tracemalloc.start()
    yield
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 160 * lists


def test_every_list_is_measured_before_its_items_are_read(furnished):
    crew, ids = furnished
    tried = 0
    for method, address in WRITES:
        for field, place in lists_in(operation_of(address.view.cls, method).body):
            assert isinstance(field, ShortList), f"{address.name}: {field.field_name}"
            length = max(10_000, field.most + 1)
            body = json.dumps(place([[]] * length), separators=(",", ":"))
            with capped(length):
                reply = crew.api.generic(method, address.filled(ids), body, "application/json")
            assert reply.status_code == 400
            assert f"at most {field.most:,} items, and it has {length:,}." in reply.text
            assert len(reply.content) < 500
            tried += 1
    assert tried >= 16


def test_a_list_is_read_only_as_far_as_its_first_bad_item(crew):
    body = {"players": crew.ids("Ash Bo"), "rounds": [{"calls": [1, *[[]] * 29]}] * 1000}
    with capped(29_000):
        reply = crew.api.post(crew.route("games/"), body)
    assert reply.json() == {"rounds": ["Round 1: calls: Item 2: A valid integer is required."]}


def test_no_refusal_is_long_whatever_a_field_holds(furnished):
    crew, ids = furnished
    for method, address in WRITES:
        fields = operation_of(address.view.cls, method).body
        for body in (
            dict.fromkeys(fields, "9" * 5000),
            {f"{number}\ud800" * 100: 1 for number in range(1000)},
        ):
            reply = crew.api.generic(
                method, address.filled(ids), json.dumps(body or {"a": 1}), "application/json"
            )
            assert reply.status_code in (400, 415), f"{method} {address.name}"
            assert len(reply.content) < 4000, f"{method} {address.name}"


def test_a_huge_number_and_a_huge_amount_are_told_their_limits(crew):
    huge = f'{{"players": [1, 2], "loser": {"9" * 5000}}}'
    reply = crew.api.generic("POST", crew.route("games/"), huge, "application/json")
    assert reply.json() == {"detail": "A number can have at most 100 digits."}
    for amount in (1_000_000, "1000000.00", "9" * 5000, -1, "1.234"):
        reply = crew.api.post(crew.route("games/"), {"players": [1, 2], "amount": amount})
        assert "from 0 to 999,999.99" in reply.json()["amount"][0]
