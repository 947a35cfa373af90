from ipaddress import ip_address

import pytest

from spoofleague.announcements.addresses import Refused, check, is_public
from tests.spoofleague.announcements.receivers import PUBLIC


@pytest.mark.parametrize(
    "address",
    [
        *["0.0.0.0", "127.0.0.1", "127.9.9.9", "10.1.2.3", "172.16.0.1", "192.168.1.1"],
        *["169.254.7.7", "100.64.0.1", "192.0.0.100", "198.18.0.1", "224.0.0.1", "240.0.0.1"],
        *["::", "::1", "fe80::1", "fec0::1", "fd00::1", "ff0e::1", "2001:db8::1", "2001::1"],
        *["::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::"],
    ],
)
def test_an_address_off_the_public_internet_is_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize(
    "address", [PUBLIC, "2606:2800::1", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"]
)
def test_a_public_address_is_public_however_it_is_wrapped(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("ftp://chat.example/x", "must start with"),
        ("chat.example/x", "must start with"),
        ("https://", "needs a host"),
        ("https:///x", "needs a host"),
        ("https://chat.example:0/", "needs a host"),
        ("https://chat.example:99999/", "not valid"),
        ("https://[::1/", "not valid"),
        ("https://a..example/", "not valid"),
        (f"https://{'a' * 64}.example/", "not valid"),
        ("https://me:secret@chat.example/", "password"),
        ("https://chat.example/a\r\nX: y", "hidden character"),
        ("https://chat.example/\0", "hidden character"),
        ("https://chat.example/\ud800", "hidden character"),
    ],
)
def test_a_malformed_address_is_refused_with_its_cause(loopback_allowed, url, cause):
    with pytest.raises(Refused, match=cause):
        check(url)


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "[::1]", "10.0.0.5", "LocalHost.", "a.localhost", "nas.example", "both.example"],
)
def test_a_private_address_is_refused_when_saved_unless_they_are_allowed(network, settings, host):
    network.names = {"nas.example": ["192.168.1.9"], "both.example": [PUBLIC, "10.0.0.5"]}
    with pytest.raises(Refused, match="SPOOFLEAGUE_PRIVATE_WEBHOOKS"):
        check(f"http://{host}/hook")
    settings.PRIVATE_WEBHOOKS = True
    check(f"http://{host}/hook")
    assert network.dialled == []


def test_a_name_with_no_answer_today_may_be_saved(network):
    check("https://chat.example/hook")
    assert network.looked_up == ["chat.example"]
