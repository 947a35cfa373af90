from django.test import Client
from rest_framework.test import APIClient

from spoofleague.leagues import keys
from spoofleague.leagues.models import League
from standings.exports.models import Restore
from standings.exports.restores.files import LARGEST_BODY
from tests.standings.exports.restores.conftest import STRANGER, Browser, file_of

ROUTE = "/api/v1/restores/"


def test_it_answers_as_creating_a_league_does(crew, archive, client):
    created = client.post("/api/v1/leagues/", {"name": "New"}, "application/json").json()
    reply = client.post(ROUTE, file_of(archive))
    made = reply.json()
    assert (reply.status_code, made.keys(), made["name"]) == (201, created.keys(), "B Shift")
    script = APIClient(HTTP_AUTHORIZATION=f"Bearer {made['token']}")
    assert len(script.get(f"/api/v1/leagues/{made['slug']}/games/").json()["results"]) == 3
    assert keys.find_code(made["recovery_code"]).member.is_owner
    assert not Restore.objects.exists()


def test_it_is_for_whoever_may_create_a_league(crew, archive, settings):
    def status(member=None, **options):
        token = member and keys.make_token(member, "script", **options)[1]
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = Client(**STRANGER).post(ROUTE, file_of(archive), headers=headers)
        assert reply.wsgi_request._read_started == (reply.status_code == 201)
        return reply.status_code

    assert [status(), status(crew.member), status(crew.owner, read_only=True)] == [403] * 3
    assert status(crew.owner) == 201
    settings.OPEN_SIGNUP = False
    assert status(crew.owner) == 403
    settings.OPEN_SIGNUP = True
    assert status() == 201


def test_an_owners_cookie_needs_its_csrf_token(crew, archive):
    browser = Browser(**STRANGER)
    browser.cookies.load(dict([crew.cookie_for(crew.owner)]))
    assert browser.post(ROUTE, file_of(archive)).status_code == 403
    token = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    assert browser.post(ROUTE, file_of(archive), headers=token).status_code == 201


def test_a_page_on_another_site_cannot_use_a_visitor_on_this_network(crew, archive, client):
    for origin, status in (("https://other.test", 403), ("null", 403), ("http://testserver", 201)):
        assert client.post(ROUTE, file_of(archive), HTTP_ORIGIN=origin).status_code == status


def test_a_slip_or_a_dry_run_restores_nothing(crew, archive, client):
    assert list(client.post(ROUTE, {"other": "1"}).json()) == ["other"]
    assert list(client.post(ROUTE).json()) == ["file"]
    assert list(client.post(f"{ROUTE}?dry_run", file_of(archive)).json()) == ["dry_run"]
    assert League.hidden_too.count() == 1


def test_a_body_past_the_limit_is_refused_unread(crew, archive, client):
    for path in (ROUTE, "/restore/"):
        reply = client.post(path, file_of(archive), CONTENT_LENGTH=str(LARGEST_BODY + 1))
        assert (reply.status_code, reply.wsgi_request._read_started) == (413, False)
        assert "larger than 200 MB" in reply.text
