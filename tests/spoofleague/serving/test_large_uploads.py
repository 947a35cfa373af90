"""The web server takes a body past its usual limit only where Django has asked for it."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from spoofleague.serving.bridge import LARGEST_BODY
from standings.exports.archive.writer import export_league

ROUTE = "/api/v1/restores/"


def post(site, path, body=None, length=None):
    headers = {"Content-Type": MULTIPART_CONTENT} | ({"Content-Length": length} if length else {})
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as client:
        client.request("POST", path, body, headers)
        reply = client.getresponse()
        return reply.status, reply.read().decode()


@pytest.mark.parametrize("sent", [bytes, lambda body: iter([body])], ids=["whole", "in chunks"])
def test_a_restore_may_be_larger_than_other_requests(site, crew, sent):
    content = b"".join(export_league(crew.owner)) + b" " * LARGEST_BODY
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("export.json", content)})
    status, reply = post(site, ROUTE, sent(body))
    assert (status, json.loads(reply)["name"]) == (201, "B Shift")


@pytest.mark.parametrize("path", [ROUTE, "/restore/"])
def test_a_stranger_or_a_huge_file_is_refused_before_any_of_it_is_sent(site, settings, path):
    status, reply = post(site, path, length=10**9)
    assert (status, "larger than 200 MB" in reply) == (413, True)
    settings.OPEN_SIGNUP = False
    assert post(site, path, length=LARGEST_BODY + 1)[0] == 403


def test_other_addresses_keep_the_usual_limit(site):
    assert post(site, "/api/v1/leagues/", length=LARGEST_BODY + 1)[0] == 413
