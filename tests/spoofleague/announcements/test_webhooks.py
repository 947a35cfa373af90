"""The owner's page and routes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spoofleague.announcements.models import Delivery, Webhook
from spoofleague.announcements.services import add_webhook, send_test
from tests.crew import Crew

URL = "https://chat.example/hook/T0PSECRET"


@pytest.fixture
def webhook(crew):
    return add_webhook(crew.league, URL, "slack")


def test_the_secret_comes_back_once(crew):
    reply = crew.api.post(crew.route("webhooks/"), {"url": URL})
    made = reply.json()
    assert (reply.status_code, made["url"], made["format"]) == (201, URL, "json")
    assert made.pop("secret").startswith("whsec_")
    assert crew.get("webhooks/") == {"results": [made], "next": None}


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({}, "url", "required"),
        ({"url": ["x"]}, "url", "string"),
        ({"url": URL + "x" * 1000}, "url", "1000"),
        ({"url": "http://127.0.0.1/"}, "url", "private"),
        ({"url": "mailto:bo"}, "url", "https://"),
        ({"url": URL, "format": "slack"}, "url", "already has"),
        ({"url": URL, "format": "fax"}, "format", "choice"),
    ],
)
def test_a_bad_webhook_is_refused_with_its_field_and_cause(crew, webhook, body, field, cause):
    reply = crew.api.post(crew.route("webhooks/"), body)
    assert reply.status_code == 400
    assert cause in reply.json()[field][0]
    assert Webhook.objects.count() == 1


def test_a_league_has_at_most_ten_webhooks(crew):
    replies = [crew.api.post(crew.route("webhooks/"), {"url": f"{URL}{n}"}) for n in range(11)]
    assert [reply.status_code for reply in replies] == [201] * 10 + [400]


def test_only_this_leagues_owners_reach_its_webhooks(crew, member, client, webhook):
    other, one = Crew("C Shift"), f"webhooks/{webhook.pk}/"
    as_member, as_neighbour = crew.api_as(crew.member), other.client_as(other.owner)
    own = [("get", one), ("delete", one), ("get", f"{one}deliveries/"), ("post", f"{one}test/")]
    for method, path in [("get", "webhooks/"), ("post", "webhooks/"), *own]:
        visitors = (as_member, client, other.api)
        statuses = [getattr(who, method)(crew.route(path)).status_code for who in visitors]
        assert statuses == [403, 401, 404], path
    for method, path in own:
        assert getattr(other.api, method)(other.route(path)).status_code == 404
    for path in ("webhooks/", "webhooks/games/", f"{one}test/", f"{one}remove/"):
        assert [who.post(crew.page(path)).status_code for who in (member, client)] == [403, 404]
    for path in (f"{one}test/", f"{one}remove/"):
        assert as_neighbour.post(other.page(path)).status_code == 404
    assert (Webhook.objects.count(), Delivery.objects.count()) == (1, 0)


def test_the_page_shows_a_json_secret_once_and_never_a_whole_address(crew, owner):
    first = owner.post(crew.page("webhooks/"), {"url": URL, "format": "json"}, follow=True).text
    again, secret = owner.get(crew.page("webhooks/")).text, Webhook.objects.get().secret
    assert secret in first
    assert secret not in again
    assert "chat.example/…CRET" in again
    assert "T0PSECRET" not in first + again


def test_the_page_keeps_a_refused_address_and_says_why(crew, owner):
    reply = owner.post(crew.page("webhooks/"), {"url": "http://localhost/x", "format": "discord"})
    assert reply.status_code == 400
    assert 'value="http://localhost/x"' in reply.text
    assert "The address is private" in reply.text


def test_the_page_turns_announcing_games_on_and_off(crew, owner):
    for value, expected in (("on", True), ("off", False)):
        owner.post(crew.page("webhooks/games/"), {"announce_games": value})
        assert crew.league.announce_games is expected


def test_only_the_latest_test_waits(crew, webhook):
    for _ in range(2):
        assert crew.api.post(crew.route(f"webhooks/{webhook.pk}/test/")).status_code == 201
    listed = crew.get(f"webhooks/{webhook.pk}/deliveries/")["results"]
    assert [delivery["state"] for delivery in listed] == ["pending", "superseded"]


def test_the_pages_queries_do_not_grow(crew, owner, webhook):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert owner.get(crew.page("webhooks/")).status_code == 200
        return len(captured)

    send_test(crew.league, webhook.pk)
    few = queries()
    for hook in [webhook, *(add_webhook(crew.league, f"{URL}{n}", "json") for n in range(3))] * 7:
        send_test(crew.league, hook.pk)
    assert queries() == few
