import re

import pytest
from rest_framework.test import APIClient

from spoofleague.leagues import keys
from spoofleague.leagues.models import Key
from tests.database import everything_stored
from tests.furnishing import addresses, furnish

WRITES = ("POST", "PUT", "PATCH", "DELETE")
ROUTES = [
    address
    for address in addresses()
    if address.pattern.startswith("api/") and address.name not in ("api_reference", "api_schema")
]


@pytest.fixture(autouse=True)
def _loopback_webhooks(settings):
    settings.PRIVATE_WEBHOOKS, settings.RATE_LIMITS = True, False


def locked(secret):
    return APIClient(HTTP_AUTHORIZATION=f"Bearer {secret}")


def reader_of(crew):
    return locked(keys.make_token(crew.owner, "wall", read_only=True)[1])


def test_a_read_only_token_gets_403_on_every_write_and_changes_nothing(clock, db):
    crew, ids = furnish()
    reader, before = reader_of(crew), everything_stored()
    answers = {
        (method, route.name): reader.generic(method, route.filled(ids), "{}", "application/json")
        for route in ROUTES
        for method in WRITES
        if hasattr(route.view.cls, method.lower())
    }
    assert [write for write, reply in answers.items() if reply.status_code != 403] == []
    assert all("read-only" in reply.json()["detail"] for reply in answers.values())
    assert len(answers) > 25
    assert everything_stored() == before


def test_a_read_only_token_reads_every_route_and_finds_no_secret(clock, db):
    crew, ids = furnish()
    reader, league = reader_of(crew), crew.league
    crew.api.post(crew.route(f"webhooks/{ids['webhook_id']}/test/"))
    secrets = [league.invite_code, league.board_code, *league.webhooks.values_list("secret").get()]
    secrets += [league.webhooks.get().url, *Key.objects.values_list("digest", flat=True)]

    readable = [route for route in ROUTES if hasattr(route.view.cls, "get")]
    for route in readable:
        reply = reader.get(route.filled(ids))
        body = reply.getvalue()
        assert reply.status_code == (403 if route.name == "api_export_json" else 200), route.name
        assert [secret for secret in secrets if secret.encode() in body] == [], route.name
        assert not reply.cookies, route.name
    assert len(readable) > 20


def test_only_a_token_that_can_write_sees_a_webhooks_address(crew):
    crew.api.post(crew.route("webhooks/"), {"url": "http://127.0.0.1:9/hook"})
    [hidden] = reader_of(crew).get(crew.route("webhooks/")).json()["results"]
    assert hidden["url"] is None
    assert crew.get("webhooks/")["results"] == [hidden | {"url": "http://127.0.0.1:9/hook"}]


def test_a_token_opens_no_page_and_signs_nobody_in(crew):
    _, secret = keys.make_token(crew.owner, "wall", read_only=True)
    visitor = locked(secret)
    visitor.cookies[f"league_{crew.slug}"] = secret
    assert visitor.get(crew.page("invite/")).status_code == 404
    assert visitor.post("/signin/", {"code": secret}, format="multipart").status_code == 400
    visitor.credentials(HTTP_AUTHORIZATION="")
    assert visitor.post(crew.route("players/"), {"name": "Gus"}).status_code == 401


def test_a_token_can_write_unless_it_is_made_read_only(crew):
    def make(**fields):
        return crew.api.post(crew.route("tokens/"), {"name": "bot", **fields})

    made = [make().json(), make(read_only=True).json()]
    writes = [locked(t["token"]).post(crew.route("players/"), {"name": "Gus"}) for t in made]
    assert [reply.status_code for reply in writes] == [201, 403]
    assert [token["read_only"] for token in made] == [False, True]
    assert [token["read_only"] for token in crew.get("tokens/")["results"][-2:]] == [False, True]
    assert list(make(read_only="perhaps").json()) == ["read_only"]


def test_the_page_makes_a_read_only_token_and_marks_it_in_the_list(crew, owner):
    page = owner.post(crew.page("tokens/"), {"name": "wall", "read_only": "on"}, follow=True).text
    reader = locked(re.search(r"spoof_[\w-]+", page)[0])
    assert reader.post(crew.route("players/"), {"name": "Gus"}).status_code == 403
    assert re.findall(r'<bdi>(\w+)</bdi>\s*<span class="tag">Read-only', page) == ["wall"]


@pytest.mark.parametrize("slip", ["readonly", "readOnly", "read-only"])
def test_a_misspelt_flag_makes_no_token_that_can_write(crew, slip):
    reply = crew.api.post(crew.route("tokens/"), {"name": "Wall", slip: True})
    assert reply.json() == {slip: ["There is no such field. Did you mean read_only?"]}
    assert not Key.objects.filter(name="Wall").exists()
