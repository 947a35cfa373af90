"""A browser's end of Web Push, written from RFC 8291 and 8292 without the senders' libraries."""

import base64
import json
import os
import re

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.spoofleague.announcements.receivers import send_and_wait

CURVE = ec.SECP256R1()


def encode(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


class Browser:
    """Its push service is a loopback receiver."""

    def __init__(self, receiver, endpoint=None, key=None, auth=None):
        self.receiver, self.auth = receiver, auth or os.urandom(16)
        self.key = key or ec.generate_private_key(CURVE)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "endpoint": endpoint or receiver.url,
            "expirationTime": None,
            "keys": {"p256dh": encode(self.point), "auth": encode(self.auth)},
        }

    def subscribe(self, crew, client):
        reply = client.post(crew.route("push/"), self.subscription, content_type="application/json")
        assert reply.status_code == 201, reply.content
        return self

    def decrypt(self, body):
        salt, sender, record = body[:16], body[21:86], body[86:]
        assert (body[20], len(record) <= int.from_bytes(body[16:20])) == (65, True)
        shared = self.key.exchange(
            ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender)
        )
        ikm = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(ikm)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(ikm)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded[-1] == 2
        return padded[:-1]

    @property
    def notices(self):
        """What comes at once. The phone is asleep, and only an urgent push wakes it."""
        urgent = [each for each in self.receiver.received if each.headers.get("Urgency") == "high"]
        return [json.loads(self.decrypt(request.body)) for request in urgent]

    def hears(self):
        """Run the scheduler's task, and give the titles that have come since the last time."""
        send_notices()
        titles = [notice["title"] for notice in self.notices]
        self.receiver.received.clear()
        return titles


def verified_claims(authorization, public_key):
    token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", authorization).groups()
    header, claims, signature = map(decode, token.split("."))
    assert (key, json.loads(header)["alg"], len(signature)) == (public_key, "ES256", 64)
    ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decode(key)).verify(
        encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:])),
        token.rpartition(".")[0].encode(),
        ec.ECDSA(SHA256()),
    )
    return json.loads(claims)


def send_notices():
    send_and_wait()
