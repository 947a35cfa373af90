"""Telling visitors apart behind a proxy."""

from ipaddress import ip_network

import pytest

from spoofleague.serving import container

pytestmark = pytest.mark.django_db
FORWARDED = {"HTTP_X_FORWARDED_FOR": "203.0.113.9"}


@pytest.mark.parametrize(
    ("declared", "peer", "named", "visitor"),
    [
        (None, "172.16.3.2", "203.0.113.9", "203.0.113.9"),
        (None, "100.64.0.3", "2001:db8::9", "2001:db8::9"),
        (None, "172.16.3.2", "192.0.2.1, 203.0.113.9", "203.0.113.9"),
        (None, "172.16.3.2", "nobody", "172.16.3.2"),
        (None, "192.0.2.1", "203.0.113.9", "192.0.2.1"),  # a stranger cannot shed their address
        ("192.0.2.0/24", "192.0.2.1", "203.0.113.9", "203.0.113.9"),
        ("192.0.2.0/24", "172.16.3.2", "203.0.113.9", "172.16.3.2"),
    ],
)
def test_a_hosting_services_header_names_the_visitor(
    client, settings, declared, peer, named, visitor
):
    settings.CLIENT_IP_HEADER = "Fly-Client-IP"
    settings.TRUSTED_PROXIES = [ip_network(declared)] if declared else []
    fly = {"Fly-Client-IP": named, "X-Forwarded-For": f"{named}, 198.51.100.2"}  # the app's own
    reply = client.get("/offline/", REMOTE_ADDR=peer, headers=fly)
    assert reply.wsgi_request.META["REMOTE_ADDR"] == visitor


@pytest.mark.parametrize(
    ("sign", "header"),
    [("FLY_MACHINE_ID", "Fly-Client-IP"), ("RAILWAY_REPLICA_ID", "X-Real-IP"), ("OTHER", "")],
)
def test_fly_and_railway_need_no_setting(monkeypatch, sign, header):
    monkeypatch.setenv(sign, "1234")
    assert container.visitor_header() == header


@pytest.mark.parametrize("proxy", ["127.0.0.1", "10.0.0.5"])
def test_an_undeclared_proxy_is_named_once(client, caplog, proxy):
    client.get("/offline/")
    client.get("/healthz", REMOTE_ADDR=proxy)
    for _ in range(3):
        client.get("/offline/", REMOTE_ADDR=proxy, **FORWARDED)
    [line] = caplog.messages
    assert line.startswith(f"{proxy} seems to be a proxy")
    assert "SPOOFLEAGUE_TRUSTED_PROXY" in line


def test_a_declared_proxy_or_a_forged_header_brings_no_advice(client, caplog, settings):
    client.get("/offline/", REMOTE_ADDR="192.0.2.1", **FORWARDED)
    client.get("/offline/", REMOTE_ADDR="172.17.0.1")  # so this bridge is no proxy
    client.get("/offline/", REMOTE_ADDR="172.17.0.1", **FORWARDED)
    settings.TRUSTED_PROXIES, settings.HTTPS = [ip_network("127.0.0.1")], True
    client.get("/offline/", **FORWARDED)
    client.get("/offline/", REMOTE_ADDR="192.0.2.1", **FORWARDED)
    assert caplog.messages == []


def test_a_public_address_is_never_offered_as_the_proxy(client, caplog, settings):
    settings.HTTPS = True
    for peer in ("192.0.2.1", "192.0.2.2"):
        client.get("/offline/", REMOTE_ADDR=peer, **FORWARDED)
    [line] = caplog.messages
    assert "not declared" in line
    assert "192.0.2" not in line
