"""Waitress as `serve` sets it up, around a stand-in application."""

import threading
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest
from waitress import wasyncore

from benchmarks.services import status_of
from benchmarks.stalling import stalled_connections
from spoofleague.serving import address, web
from spoofleague.serving.logs import RedactingFormatter


def application(environ, start_response):
    if environ["PATH_INFO"].startswith("/signin/"):
        raise RuntimeError("broken")
    start_response("200 OK", [])
    seen = ("REMOTE_ADDR", "HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "CONTENT_LENGTH")
    return [" ".join(environ[name] for name in seen if name in environ).encode()]


@pytest.fixture
def client():
    server = web.make_server(application, address.listen("127.0.0.1", 0))
    loop = threading.Thread(target=server.run)
    loop.start()
    with closing(HTTPConnection("127.0.0.1", int(server.effective_port), timeout=30)) as client:
        yield client
    server.task_dispatcher.shutdown()
    with suppress(
        OSError
    ):  # a loop that is awake already may close the trigger before it is pulled
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
    loop.join()


def test_forwarded_headers_reach_the_application_unjudged(client):
    client.request("GET", "/", headers={"X-Forwarded-For": "a, b", "X-Forwarded-Proto": "https"})
    assert client.getresponse().read() == b"127.0.0.1 a, b https"


def test_a_failure_is_logged_without_the_secret_in_its_path(client, caplog):
    caplog.handler.setFormatter(RedactingFormatter())
    client.request("GET", "/signin/a-sign-in-code")
    assert client.getresponse().status == 500
    assert "RuntimeError: broken" in caplog.text
    assert "a-sign-in-code" not in caplog.text


def test_a_body_just_past_the_import_limit_reaches_the_application(client):
    size = 21 * 1024 * 1024
    client.request("POST", "/", body=bytes(size))
    assert client.getresponse().read() == f"127.0.0.1 {size}".encode()


def test_a_far_larger_body_is_refused_before_it_is_sent(client):
    client.request("POST", "/", headers={"Content-Length": str(10**9)})
    assert client.getresponse().status == 413


def test_idle_and_half_sent_connections_stall_nobody(client):
    with stalled_connections(client.port):
        assert [status_of(client.port, "/") for _ in range(20)] == [200] * 20
