"""Exports, previews and cards leave room for everybody else."""

import gzip
import json
from contextlib import ExitStack

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.test import RequestFactory

from spoofleague.leagues import keys
from spoofleague.web.heavy import heavy_work
from tests.crew import Crew


def test_past_two_at_once_a_leagues_heavy_requests_get_429_and_nothing_else_does(clock, crew):
    other = Crew("Day Shift")
    crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    crew.api.patch(crew.route(), {"name": "A card never drawn"})
    merge, into = f"players/{crew.id('Bo')}/merge/", {"into": crew.id("Cy")}
    with heavy_work(crew.league.pk), heavy_work(crew.league.pk):
        files = ["export.json", "export.csv", "export.xlsx", "crowns/2026-03-03/card.png"]
        refused = [
            *(crew.api.get(crew.route(file)) for file in files),
            crew.api.patch(crew.route("?dry_run=true"), {"week_start_hour": 6}),
            crew.api.post(crew.route(f"{merge}?dry_run=true"), into),
            crew.api.post(crew.route(merge), into),
        ]
        assert {(reply.status_code, reply["Retry-After"]) for reply in refused} == {(429, "5")}
        assert "Try again" in refused[0].json()["detail"]
        assert crew.api.patch(crew.route(), {"coins": 4}).status_code == 200
        assert other.api.get(other.route("export.csv")).status_code == 200
    assert crew.api.get(crew.route("export.csv")).status_code == 200


def test_a_person_who_follows_a_link_to_a_busy_site_gets_a_page(crew, member, owner):
    with ExitStack() as turns:
        for league in (-1, -2, -3):
            turns.enter_context(heavy_work(league))
        reply = member.get(crew.route("export.csv"), headers={"Accept": "text/html,*/*;q=0.8"})
        deleting = owner.post(crew.page("settings/delete/"), {"name": "B Shift"})
    assert (reply.status_code, deleting.status_code) == (429, 429)
    assert "Try again</button>" in reply.text
    assert 'name="name" value="B Shift"' in deleting.text


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
@pytest.mark.parametrize("name", ["export.json", "export.csv", "export.xlsx"])
def test_a_download_is_a_finished_file_that_holds_no_snapshot(transactional_db, name, encoding):
    crew = Crew()
    token = keys.make_token(crew.owner, "test")[1]
    headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": encoding}
    environ = RequestFactory().get(crew.route(name), headers=headers).environ
    sent = {}
    environ["wsgi.file_wrapper"] = lambda file, size: file  # how a server takes a file over
    file = WSGIHandler()(environ, lambda status, headers: sent.update(headers))

    if connection.vendor == "sqlite":
        assert not connection.connection.in_transaction
    else:
        assert connection.connection.info.transaction_status.name == "IDLE"
    content = file.read()
    file.close()
    assert len(content) == int(sent["Content-Length"])
    assert ("Content-Encoding" in sent) == (encoding == "gzip" and name != "export.xlsx")
    if name == "export.json":
        whole = json.loads(gzip.decompress(content) if encoding == "gzip" else content)
        assert whole["league"]["slug"] == crew.slug
