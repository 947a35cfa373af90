"""The web server as `serve` sets it up, around a stand-in application."""

import errno
import resource
import socket
import tempfile
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from io import BytesIO
from unittest.mock import Mock

import pytest

from benchmarks.services import status_of, wait_until
from benchmarks.stalling import stalled_connections, stalled_download
from spoofleague.serving import address, bridge, connections, web
from spoofleague.serving.logs import RedactingFormatter
from spoofleague.web.middleware import SPOOLING_ERROR

LARGE = 30 * 1024 * 1024  # more than the sockets' buffers hold


class Application:
    def __init__(self):
        self.files, self.held, self.release = [], [], threading.Event()

    def __call__(self, environ, start_response):
        path = environ["PATH_INFO"]
        if path.startswith("/signin/"):
            raise RuntimeError("broken")
        start_response("200 OK", [])
        if path == "/download":
            self.files.append(file := tempfile.TemporaryFile())  # noqa: SIM115
            file.truncate(LARGE)
            return environ["wsgi.file_wrapper"](file)
        if path == "/held":
            self.held.append(path)
            self.release.wait(60)
        if SPOOLING_ERROR in environ:
            return BytesIO(str(environ[SPOOLING_ERROR]).encode())
        if path == "/body":
            return BytesIO(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])))
        seen = ("REMOTE_ADDR", "HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "HTTP_COOKIE")
        return BytesIO(" ".join(environ[name] for name in seen if name in environ).encode())


@pytest.fixture
def application():
    return Application()


@pytest.fixture
def server(application):
    server = web.Server(application, address.listen("127.0.0.1", 0))
    server.port = server.listener.getsockname()[1]
    loop = threading.Thread(target=server.run)
    loop.start()
    yield server
    application.release.set()
    if not server.uvicorn.should_exit:
        server.stop()
    loop.join()


@pytest.fixture
def client(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as client:
        yield client


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "LONGEST_SILENCE", 0.5)


def asking_for_a_held_page(server):
    phone = socket.create_connection(("127.0.0.1", server.port))
    phone.sendall(b"GET /held HTTP/1.1\r\nHost: here\r\n\r\n")
    return phone


def test_forwarded_headers_reach_the_application_unjudged(client):
    client.request("GET", "/", headers={"X-Forwarded-For": "a, b", "X-Forwarded-Proto": "https"})
    assert client.getresponse().read() == b"127.0.0.1 a, b https"


def test_repeated_headers_are_joined_and_one_with_an_underscore_is_not_the_proxys(client):
    client.putrequest("GET", "/")
    for name, value in [
        *(("X-Forwarded-For", "a"), ("X-Forwarded-For", "b"), ("X_Forwarded_For", "forged")),
        *(("Cookie", "one=1"), ("Cookie", "two=2")),
    ]:
        client.putheader(name, value)
    client.endheaders()
    assert client.getresponse().read() == b"127.0.0.1 a, b one=1; two=2"


def test_a_failure_is_logged_without_the_secret_in_its_path(client, caplog):
    caplog.handler.setFormatter(RedactingFormatter())
    client.request("GET", "/signin/a-sign-in-code")
    assert client.getresponse().status == 500
    assert "RuntimeError: broken" in caplog.text
    assert "a-sign-in-code" not in caplog.text


def test_a_body_just_past_the_import_limit_reaches_the_application(client):
    body = bytes(range(256)) * 21 * 4096
    client.request("POST", "/body", body=body)
    assert client.getresponse().read() == body


def test_a_body_that_the_disk_cannot_hold_is_read_to_its_end_and_answered(client, monkeypatch):
    no_room = OSError(errno.ENOSPC, "No space left on device")
    monkeypatch.setattr(tempfile, "TemporaryFile", Mock(side_effect=no_room))
    client.request("POST", "/body", body=bytes(5_000_000), headers={"Connection": "close"})
    assert b"No space left" in client.getresponse().read()


def test_a_body_in_chunks_is_given_its_length(client):
    client.request("POST", "/body", body=iter([b"one ", b"two"]))
    assert client.getresponse().read() == b"one two"


def test_a_far_larger_body_is_refused_before_it_is_sent(client):
    client.request("POST", "/", headers={"Content-Length": str(10**9)})
    assert client.getresponse().status == 413


@pytest.mark.parametrize("body", [bytes, lambda size: iter([bytes(size)])])
def test_a_sender_who_reads_only_after_sending_too_much_is_told_why(client, body):
    client.request("POST", "/body", body=body(bridge.LARGEST_BODY + 1))
    reply = client.getresponse()
    assert reply.status == 413
    assert b"too large" in reply.read()


def test_idle_and_half_sent_connections_stall_nobody(client):
    with stalled_connections(client.port):
        assert [status_of(client.port, "/") for _ in range(20)] == [200] * 20


def test_stalled_downloads_stall_nobody_and_their_files_are_closed(server, application):
    with ExitStack() as stalled:
        for _ in range(2 * bridge.READING_THREADS):
            stalled.enter_context(stalled_download(server.port, "/download", "token"))
        assert status_of(server.port, "/") == 200
        assert all(file.tell() < LARGE for file in application.files)  # nor are they in memory
    wait_until(lambda: all(file.closed for file in application.files), "the files to close")


def test_a_download_arrives_whole(client):
    client.request("GET", "/download")
    assert len(client.getresponse().read()) == LARGE


def test_the_silent_are_dropped_but_not_one_who_waits_for_slow_work(
    impatient, server, client, application
):
    client.request("GET", "/held")
    with (
        stalled_connections(server.port, each=1),
        stalled_download(server.port, "/download", "token"),
    ):
        wait_until(lambda: len(server.connections.open) == 1, "the silent to be dropped")
    application.release.set()
    assert client.getresponse().status == 200


def test_a_write_does_not_queue_behind_pages(server, client, application):
    with ExitStack() as pages:
        for _ in range(2 * bridge.READING_THREADS):
            page = pages.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            page.sendall(b"GET /held HTTP/1.1\r\nHost: localhost\r\n\r\n")
        wait_until(lambda: len(application.held) == bridge.READING_THREADS, "every reader")
        client.request("POST", "/body", body=b"a game")
        assert client.getresponse().read() == b"a game"


def test_what_a_waiting_game_asks_first_does_not_queue_behind_pages(server, client, application):
    with ExitStack() as stack:
        for _ in range(bridge.READING_THREADS):
            stack.enter_context(asking_for_a_held_page(server))
        wait_until(lambda: len(application.held) == bridge.READING_THREADS, "every reader")
        client.request("GET", "/l/crew/handshake/")
        assert client.getresponse().status == 200


def test_a_page_whose_phone_has_gone_is_not_made(server, client, application):
    with ExitStack() as stack:
        for _ in range(bridge.READING_THREADS + 5):
            stack.enter_context(asking_for_a_held_page(server))
        wait_until(lambda: len(application.held) == bridge.READING_THREADS, "every reader")
    wait_until(lambda: not server.connections.open, "the phones to go")
    application.release.set()
    client.request("GET", "/")
    assert client.getresponse().status == 200
    assert len(application.held) == bridge.READING_THREADS


def test_a_system_that_refuses_so_many_files_is_asked_for_fewer(monkeypatch):
    def allow(kind, limits):
        if limits[0] > 10_240:
            raise ValueError("not allowed")

    monkeypatch.setattr(resource, "getrlimit", lambda kind: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", allow)
    assert connections.connection_limit() == 3575


def test_past_the_limit_a_newcomer_takes_the_place_of_the_longest_silent(
    server, client, application
):
    server.connections.limit = 10
    client.request("GET", "/held")
    wait_until(lambda: application.held, "the first request")
    with stalled_connections(server.port, each=10):
        assert status_of(server.port, "/") == 200
        assert len(server.connections.open) <= 10
    application.release.set()
    assert client.getresponse().status == 200


def test_a_stop_finishes_the_work_in_hand_and_waits_for_no_half_sent_request(
    server, client, application
):
    client.request("GET", "/held")
    with stalled_connections(server.port, each=1):
        wait_until(lambda: application.held, "the request")
        server.stop()
        wait_until(lambda: len(server.connections.open) == 1, "the others to be dropped")
        application.release.set()
        assert client.getresponse().status == 200
        wait_until(lambda: server.has_stopped, "the server to stop")
