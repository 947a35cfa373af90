import pytest
import schemathesis
from django.core import signals
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from drf_spectacular.generators import SchemaGenerator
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
OPERATIONS = [
    (method.upper(), path)
    for path, methods in SchemaGenerator().get_schema(public=True)["paths"].items()
    for method in methods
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


def test_schemathesis_finds_no_500_and_no_reply_off_the_schema(schema, furnished):
    crew, ids = furnished
    headers = {"Authorization": f"Bearer {keys.make_token(crew.owner, 'fuzz')[1]}"}
    headers["Accept-Encoding"] = "identity"  # the in-process transport does not unzip
    answered = set()

    def fuzz(operation):
        modes = schemathesis.GenerationMode
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes)

        @settings(max_examples=12, phases=[Phase.generate])
        @given(cases, st.integers(0, 4))
        def attempt(case, made_up_ids):
            real = ["slug"] if made_up_ids == 4 else ids
            case.path_parameters.update({k: str(ids[k]) for k in case.path_parameters if k in real})
            with transaction.atomic():
                response = case.call(headers=headers)
                case.validate_response(response, checks=CHECKS)
                transaction.set_rollback(True)
            if response.status_code < 300:
                answered.add(operation.label)

        attempt()

    for method, path in OPERATIONS:
        fuzz(schema[path][method])
    assert {f"GET {path}" for method, path in OPERATIONS if method == "GET"} <= answered
