import json
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone

from spoofleague.announcements.models import Subscription
from spoofleague.announcements.push import protocol
from tests.spoofleague.announcements.browsers import CURVE, Browser, decode, verified_claims


def test_the_tests_browser_reads_the_example_in_rfc_8291():
    secret = int.from_bytes(decode("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    key, auth = ec.derive_private_key(secret, CURVE), decode("BTBZMqHH6r4Tts7J_aSIgg")
    body = decode(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )
    plain = Browser(None, "unused", key, auth).decrypt(body)
    assert plain == b"When I grow up, I want to be a watermelon"


def test_the_longest_notice_fits_a_push_and_apple_is_sent_no_topic():
    phone = Browser(None, "https://web.push.apple.com/abc")
    endpoint, keys = phone.subscription["endpoint"], phone.subscription["keys"]
    subscription = Subscription(endpoint=endpoint, service=protocol.origin_of(endpoint), **keys)
    push = protocol.Push("\1" * 999, "\1" * 9999, "/" * 60, "t" * 60, timedelta(0))
    request = protocol.request(subscription, push, timezone.now())
    assert len(request.body) <= 4096
    assert json.loads(phone.decrypt(request.body))["body"].endswith("…")
    assert ("Topic" in request.headers, request.headers["TTL"]) == (False, "1")


@pytest.mark.parametrize("url", ["", "https://localhost", "https://pub.local", "https://[::1]"])
def test_a_site_with_no_public_name_gives_none_that_apple_refuses(settings, url):
    settings.PUBLIC_URL, phone = url, Browser(None, "https://web.push.apple.com/abc")
    subscription = Subscription(service="https://web.push.apple.com", **phone.subscription["keys"])
    request = protocol.request(subscription, protocol.Push(*"abcd", timedelta(0)), timezone.now())
    claims = verified_claims(request.headers["Authorization"], protocol.public_key())
    assert claims["sub"] == "https://example.org"
