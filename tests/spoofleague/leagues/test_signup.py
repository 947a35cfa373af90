"""Who may start a league."""

import logging
import re
import socket
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from django.test import Client

from spoofleague.leagues import keys
from spoofleague.leagues.models import League
from spoofleague.leagues.services import create_league
from spoofleague.serving import address
from spoofleague.serving.logs import RedactingFormatter
from spoofleague.web import networks
from standings.manage.deletion import delete_league

pytestmark = pytest.mark.django_db
FORM = {"name": "B Shift", "time_zone": "UTC", "plays": "all_week"}
STRANGER = {"REMOTE_ADDR": "203.0.113.9"}
LAN = {"HTTP_HOST": "192.168.1.20:8000"}


def lets_in(client, **meta):
    """The page, its form and the API must agree."""
    before = League.objects.count()
    seen = (
        "Create the league" in client.get("/", **meta).text,
        client.post("/api/v1/leagues/", {"name": "A"}, "application/json", **meta).status_code,
        client.post("/", {**FORM, "name": f"Number {before}"}, **meta).status_code,
        League.objects.count() - before,
    )
    assert seen in [(True, 201, 302, 2), (False, 403, 403, 0)]
    return seen[0]


def printed_link():
    found = re.search(r"/\?first=\w+", address.greeting("127.0.0.1", 8000, "ascii"))
    return found and found[0]


@pytest.mark.parametrize(
    ("visitor", "is_local"),
    [
        *((a, True) for a in ("127.0.0.1", "::1", "192.168.1.7", "::ffff:10.0.0.7", "fe80::7%en0")),
        *((a, True) for a in ("100.101.102.103", "fd7a:115c:a1e0::7")),  # Tailscale
        *((a, False) for a in ("203.0.113.9", "::ffff:203.0.113.9", "2001:db8::7", "100.128.0.1")),
        *((a, False) for a in ("2001:0:53aa::7", "2002:cb00:7109::7", "")),  # Teredo and 6to4
    ],
)
def test_only_a_private_address_is_local(client, visitor, is_local):
    assert lets_in(client, REMOTE_ADDR=visitor, **LAN) == is_local


@pytest.mark.parametrize(
    ("site", "is_private"),
    [
        *((s, True) for s in ("192.168.1.20:8000", "[fd00::2]", "pi", "pi.local", "100.64.0.2")),
        *((s, False) for s in ("spoof.example.org", "pc.tail1234.ts.net", "[2001:db8::2]")),
        ("pi.local.example.org", False),
    ],
)
def test_a_site_with_a_public_address_takes_nobody_for_local(client, settings, site, is_private):
    settings.PUBLIC_URL = f"http://{site}"
    assert lets_in(client, HTTP_HOST="localhost") == is_private


@pytest.mark.parametrize(
    "sign",
    [
        {"HTTP_X_FORWARDED_FOR": "192.168.1.7"},
        {"HTTP_X_FORWARDED_PROTO": "http"},
        {"HTTP_FORWARDED": "for=203.0.113.9"},
        {"HTTP_X_REAL_IP": "203.0.113.9"},
        {"SERVER_PROTOCOL": "HTTP/1.0"},
        {"HTTP_HOST": "198.51.100.2:8000"},
    ],
)
def test_whoever_comes_through_an_undeclared_proxy_or_tunnel_is_a_stranger(client, sign):
    assert not lets_in(client, **sign)


@pytest.mark.parametrize(
    ("forwarded", "is_local"),
    [
        ("192.168.1.7", True),
        ("203.0.113.9", False),
        ("192.168.1.7, 203.0.113.9", False),
        ("203.0.113.9, 192.168.1.7", False),  # through a second proxy
        ("", False),
        ("unknown", False),
    ],
)
def test_a_declared_proxy_says_who_is_local(client, settings, forwarded, is_local):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    assert lets_in(client, HTTP_X_FORWARDED_FOR=forwarded) == is_local


@pytest.mark.parametrize(
    ("visitor", "is_local"),
    [("172.17.0.1", False), ("fd00:d::1", False), ("192.168.65.1", False), ("192.168.1.7", True)],
)
def test_in_a_container_the_bridge_may_be_anybody(client, monkeypatch, visitor, is_local):
    eth0 = [
        SimpleNamespace(family=socket.AF_INET, address="172.17.0.2", netmask="255.255.0.0"),
        SimpleNamespace(family=socket.AF_INET6, address="fd00:d::2", netmask="ffff:ffff::"),
    ]
    monkeypatch.setattr("psutil.net_if_addrs", lambda: {"eth0": eth0})
    monkeypatch.setattr(networks, "private_network", lambda: "container")
    assert lets_in(client, REMOTE_ADDR=visitor, **LAN) == is_local


def test_an_owner_may_from_anywhere_and_a_member_may_not(crew, owner, member):
    assert lets_in(owner, **STRANGER)
    assert not lets_in(member, **STRANGER)


def test_the_invitation_to_the_demo_makes_nobody_an_owner(client):
    demo = create_league("Demo", made_up=True).league
    assert client.post(f"/join/{demo.invite_code}/", {"nameless": "1"}).status_code == 302
    assert not lets_in(client, **STRANGER)


def test_only_an_owners_token_that_can_write_will_do(crew):
    def status(holder, read_only=False):
        _, token = keys.make_token(holder, "Script", read_only)
        script = Client(HTTP_AUTHORIZATION=f"Bearer {token}", enforce_csrf_checks=True, **STRANGER)
        return script.post("/api/v1/leagues/", {"name": "A"}, "application/json").status_code

    assert [status(crew.owner), status(crew.owner, True), status(crew.member)] == [201, 403, 403]


def test_another_site_cannot_borrow_an_owners_sign_in(owner):
    browser = Client(enforce_csrf_checks=True, **STRANGER)
    browser.cookies = owner.cookies
    reply = browser.post("/api/v1/leagues/", {"name": "A"}, "application/json")
    assert (reply.status_code, "CSRF" in reply.text) == (403, True)


def test_true_lets_in_everybody_and_false_nobody(settings, client):
    link, holder = printed_link(), Client(**STRANGER)
    holder.get(link)
    settings.OPEN_SIGNUP = False
    assert not printed_link()
    assert not lets_in(holder)
    settings.OPEN_SIGNUP = True
    assert lets_in(client, **STRANGER)
    settings.OPEN_SIGNUP = False
    assert not lets_in(client)  # an owner by now, and local


def test_the_printed_link_starts_one_league_whatever_happens_on_the_way():
    create_league("Demo", made_up=True)
    link, phone, latecomer = printed_link(), Client(**STRANGER), Client(**STRANGER)
    assert "scan the QR code that the site printed" in phone.get("/").text
    assert "That link is not right" in phone.get(link[:-1], follow=True).text
    for browser in (phone, latecomer):
        assert browser.get(link).url == "/"
        page = browser.get("/").text
        assert "Create the league" in page
        assert link.partition("=")[2] not in page
    assert phone.post("/", {**FORM, "time_zone": "Mars"}).status_code == 400

    before_the_reply = phone.cookies.output(header="", attrs=[], sep=";")
    first = phone.post("/", FORM)
    again = Client(**STRANGER).post("/", FORM, HTTP_COOKIE=before_the_reply)
    assert again.url == first.url
    assert League.objects.filter(made_up=False).count() == 1

    assert not printed_link()
    assert not lets_in(latecomer)
    page = latecomer.get(link, follow=True).text
    assert "works no longer" in page
    assert "spoofleague create_league NAME" in page


def test_the_link_is_never_logged_and_stays_dead_after_the_last_league_is_deleted():
    link = printed_link()
    line = RedactingFormatter().format(logging.makeLogRecord({"msg": f'"GET {link} HTTP/1.1"'}))
    assert line == '"GET /?first=[hidden] HTTP/1.1"'
    phone = Client(**STRANGER)
    phone.get(link)
    assert printed_link() == link
    delete_league(create_league("A").league, "A")
    assert not lets_in(phone)
    assert "spoofleague create_league NAME" in phone.get("/").text
    assert printed_link() not in (None, link)
    assert not lets_in(phone)
