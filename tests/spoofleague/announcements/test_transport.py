import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from spoofleague.announcements import transport
from spoofleague.announcements.transport import NoReply
from tests.spoofleague.announcements.receivers import PUBLIC, SECRET_PATH, answer, drip, raw, stall

pytestmark = pytest.mark.usefixtures("loopback_allowed")


def post(url):
    return transport.post(transport.Request(url, b"{}", {"X-Test": "yes"}))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(transport, "DEADLINE_SECONDS", 0.3)


@pytest.fixture
def guarded(settings):
    settings.PRIVATE_WEBHOOKS = False


def test_a_name_is_looked_up_once_and_that_address_is_the_one_dialled(network, guarded):
    answers = iter([[PUBLIC], ["127.0.0.1"]])
    network.names["chat.example"] = lambda: next(answers)
    receiver = network.routes[PUBLIC, 80] = network.receiver()

    assert post("http://chat.example/hök?a=1#part").status == 200

    assert network.dialled == [(PUBLIC, 80)]
    [request] = receiver.received
    assert (request.path, request.body) == ("/h%C3%B6k?a=1", b"{}")
    assert (request.headers["Host"], request.headers["X-Test"]) == ("chat.example", "yes")


@pytest.mark.parametrize("host", ["127.0.0.1", "[::ffff:127.0.0.1]", "turncoat.example"])
def test_a_private_address_is_refused_before_any_connection(network, guarded, host):
    network.names["turncoat.example"] = ["127.0.0.1"]
    with pytest.raises(NoReply, match="private"):
        post(f"http://{host}:{network.receiver().port}/")
    assert network.dialled == []


def test_the_next_address_is_tried_when_the_first_refuses(network, guarded):
    network.names["chat.example"] = ["2606:2800::1", PUBLIC]
    network.routes[PUBLIC, 80] = network.receiver()
    assert post("http://chat.example/").status == 200


def test_a_redirect_is_not_followed(network):
    elsewhere = network.receiver()
    assert post(network.receiver(answer(307, Location=elsewhere.url)).url).status == 307
    assert elsewhere.received == []


def test_a_proxy_in_the_environment_is_ignored(network, monkeypatch):
    proxy, receiver = network.receiver(), network.receiver()
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.port}")
    monkeypatch.setenv("no_proxy", "")
    post(receiver.url)
    assert (len(receiver.received), proxy.received) == (1, [])


@pytest.mark.parametrize("step", [stall, drip(b"HTTP/1.1 "), drip(b"HTTP/1.1 200 OK\r\nX-Slow: ")])
def test_a_receiver_that_stalls_or_drips_meets_the_deadline(network, impatient, step):
    with pytest.raises(NoReply, match="No answer within"):
        post(network.receiver(step).url)


def test_a_resolver_that_hangs_meets_the_deadline(network, impatient):
    released = threading.Event()
    network.names["slow.example"] = lambda: released.wait() and [PUBLIC]
    with pytest.raises(NoReply, match="No answer within"):
        post("http://slow.example/")
    released.set()


def test_a_success_with_an_endless_body_is_a_success(network):
    assert post(network.receiver(drip(b"HTTP/1.1 200 OK\r\n\r\n")).url).status == 200


def test_only_the_start_of_an_error_is_read(network):
    reply = post(network.receiver(answer(503, b"x" * 100_000, Retry_After=7)).url)
    assert (reply.status, reply.retry_after, len(reply.body)) == (503, "7", 2048)


@pytest.mark.parametrize(
    ("step", "cause"), [(raw(b""), "hung up"), (raw(SECRET_PATH.encode()), "not valid HTTP")]
)
def test_a_broken_answer_is_explained_without_the_address(network, step, cause):
    with pytest.raises(NoReply, match=cause) as failure:
        post(network.receiver(step).url)
    assert "T0PSECRET" not in str(failure.value)


def test_malformed_headers_do_not_put_the_address_in_the_log(network, caplog):
    caplog.set_level(logging.DEBUG)
    assert post(network.receiver(raw(b"HTTP/1.1 200 OK\r\nno colon\r\n\r\n")).url).status == 200
    assert "T0PSECRET" not in caplog.text


def test_an_unknown_name_and_a_closed_port_are_told_apart():
    with pytest.raises(NoReply, match="not found"):
        post("http://nowhere.example/")
    with pytest.raises(NoReply, match="refused"):
        post(f"http://{PUBLIC}/")


def test_https_needs_a_trusted_certificate_for_that_name(network, certificate):
    network.names = {"chat.example": [PUBLIC], "other.example": [PUBLIC]}
    receiver = network.routes[PUBLIC, 443] = network.receiver(tls=certificate.server)
    with pytest.raises(NoReply, match="certificate"):
        post("https://chat.example/")
    certificate.trust()
    for wrong_name in ("other.example", PUBLIC):
        with pytest.raises(NoReply, match="certificate"):
            post(f"https://{wrong_name}/")

    assert post("https://chat.example/").status == 200
    assert [request.headers["Host"] for request in receiver.received] == ["chat.example"]


def test_the_deadline_holds_over_https_too(network, certificate, impatient):
    certificate.trust()
    network.names["chat.example"] = [PUBLIC]
    dripping = drip(b"HTTP/1.1 200 OK\r\nX: ")
    network.routes[PUBLIC, 443] = network.receiver(dripping, tls=certificate.server)
    with pytest.raises(NoReply, match="No answer within"):
        post("https://chat.example/")


def test_a_stalled_handshake_holds_up_no_other_send(network, certificate):
    certificate.trust()
    network.names["chat.example"] = [PUBLIC]
    network.routes[PUBLIC, 443] = network.receiver(tls=certificate.server)
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor() as senders:
        silent.settimeout(10)
        network.routes[PUBLIC, 8443] = SimpleNamespace(server_address=silent.getsockname())
        stalled = senders.submit(post, "https://chat.example:8443/")
        with silent.accept()[0] as connection:
            assert connection.recv(1)  # the handshake has begun
            assert senders.submit(post, "https://chat.example/").result(5).status == 200
            assert not stalled.done()
