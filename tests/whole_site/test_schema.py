import pytest
import schemathesis
from django.core import signals
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from spoofleague.leagues import keys
from tests.furnishing import furnish

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


def test_the_schema_is_valid_and_its_reference_needs_no_other_site(client, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "://" not in client.get("/api/v1/").text


@pytest.fixture
def schema(furnished):
    return schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())


@pytest.fixture
def furnished(clock, db, settings, monkeypatch):
    def no_lookups(*_, **__):
        raise OSError("Made-up webhook hosts are never looked up.")

    monkeypatch.setattr("socket.getaddrinfo", no_lookups)
    settings.PRIVATE_WEBHOOKS, settings.RATE_LIMITS = True, False
    league = furnish()
    # As Django's test client does: a request must not close the test's connection.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield league
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


@pytest.mark.postgresql
def test_schemathesis_finds_no_500_and_no_reply_off_the_schema(schema, furnished):
    crew, ids = furnished
    headers = {"Authorization": f"Bearer {keys.make_token(crew.owner, 'fuzz')[1]}"}
    headers["Accept-Encoding"] = "identity"  # the in-process transport does not unzip
    answered = set()

    def fuzz(operation, real_ids, examples, modes=schemathesis.GenerationMode):
        @settings(max_examples=examples, phases=[Phase.generate])
        @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes))
        def attempt(case):
            for name in real_ids.intersection(case.path_parameters):
                case.path_parameters[name] = str(ids[name])
            with transaction.atomic():
                response = case.call(headers=headers)
                case.validate_response(response, checks=CHECKS)
                transaction.set_rollback(True)
            if response.status_code < 300:
                answered.add(operation.label)

        attempt()

    operations = [found.ok() for found in schema.get_all_operations()]
    for operation in operations:
        if operation.body or operation.query:
            fuzz(operation, set(ids), examples=8)
        else:  # with real ids, it has only one valid request
            fuzz(operation, set(ids), examples=1, modes=[schemathesis.GenerationMode.POSITIVE])
        if len(operation.path_parameters) > 1:
            fuzz(operation, {"slug"}, examples=3)
    assert {each.label for each in operations if each.method.upper() == "GET"} <= answered
    assert len(operations) > 60
