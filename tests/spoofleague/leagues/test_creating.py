import re
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from django.test import Client
from rest_framework.test import APIClient

from games.book.drafts import GameDraft
from games.book.services import record_game
from spoofleague.leagues.models import Key, League
from tests.markup import words

pytestmark = pytest.mark.django_db
FORM = {"name": "B Shift", "time_zone": "UTC", "week_starts_on": "monday", "week_start_hour": 0}


def create(**body):
    return APIClient().post("/api/v1/leagues/", {"name": "B Shift", **body})


def test_the_api_creates_a_league_whose_secrets_all_work_and_are_not_stored():
    league = create(players=["Bo", "Ash"], time_zone="Europe/Berlin", week_start_hour=6).json()
    assert (league["week_start_hour"], league["crown_rule"]) == (6, "loss_rate")
    api = APIClient(HTTP_AUTHORIZATION=f"Bearer {league['token']}")
    players = api.get(f"/api/v1/leagues/{league['slug']}/players/").json()["results"]
    assert [player["name"] for player in players] == ["Bo", "Ash"]

    by_link, by_code = Client(), Client()
    assert by_link.get(league["signin_url"]).text.count("<form") == 1
    by_link.post(league["signin_url"])
    by_code.post("/signin/", {"code": league["recovery_code"].lower().replace("-", " ")})
    for client in (by_link, by_code):
        assert client.get(f"/l/{league['slug']}/settings/").status_code == 200
    assert Client().get(league["invite_url"]).status_code == 200
    stored = str(list(Key.objects.values()))
    assert league["token"] not in stored
    assert league["recovery_code"].replace("-", "") not in stored


def test_league_names_may_repeat_and_be_in_any_script():
    slugs = {create(name=name).json()["slug"] for name in ("夜勤", "夜勤", "Crew", "Crew")}
    assert len(slugs) == 4


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"name": ""}, "name", "blank"),
        ({"name": "\u200b"}, "name", "empty"),
        ({"name": "x" * 41}, "name", "40"),
        ({"name": "a\x07b"}, "name", "control"),
        ({"time_zone": "Mars/Olympus"}, "time_zone", "unknown"),
        ({"time_zone": "../../etc/passwd"}, "time_zone", "unknown"),
        ({"time_zone": "New York"}, "time_zone", "America/New_York"),
        ({"time_zone": "europe/berlinn"}, "time_zone", "Europe/Berlin"),
        ({"week_start_hour": 24}, "week_start_hour", "23"),
        ({"crown_rule": "vibes"}, "crown_rule", "valid choice"),
        ({"players": ["Zoë", " ZOE\u0308 "]}, "players", "twice"),
        ({"players": ["Straße", "STRASSE"]}, "players", "twice"),
        ({"players": ["Bo", "Ｂｏ"]}, "players", "twice"),
        ({"players": ["Bo", "a\nb"]}, "players", "control"),
        ({"players": ["Bo", None]}, "players", "Item 2"),
        ({"players": ["y" * 41]}, "players", "40"),
        ({"players": [f"P{n}" for n in range(501)]}, "players", "500"),
    ],
)
def test_bad_input_names_the_field_and_the_cause_and_saves_nothing(body, field, cause):
    reply = create(**body)
    assert reply.status_code == 400
    assert cause in reply.json()[field][0]
    assert not League.objects.exists()


def test_the_page_keeps_what_was_typed(client):
    page = client.post("/", {**FORM, "players": "Ash, Bo\nash"})
    assert page.status_code == 400
    assert "ash is in the list twice" in page.text
    assert "Ash, Bo\nash</textarea>" in page.text


@pytest.mark.parametrize(
    ("asked", "start"),
    [
        ({"plays": "all_week"}, ("monday", 0)),
        ({"plays": "night_shifts"}, ("monday", 6)),
        ({"plays": "monday"}, ("tuesday", 6)),
        ({"plays": "sunday"}, ("monday", 6)),
        ({"week_starts_on": "friday", "week_start_hour": 17}, ("friday", 17)),
        ({"plays": "all_week", "week_starts_on": "friday", "week_start_hour": 0}, ("friday", 0)),
    ],
)
def test_when_the_crew_plays_sets_the_weeks_start_unless_that_is_given(client, asked, start):
    assert client.post("/", {"name": "B Shift", "time_zone": "UTC", **asked}).status_code == 302
    assert League.objects.values_list("week_starts_on", "week_start_hour").get() == start


@pytest.mark.parametrize("asked", [{}, {"plays": "never"}, {"week_starts_on": "friday"}])
def test_no_league_is_made_without_a_start_for_its_week(client, asked):
    assert client.post("/", {"name": "B Shift", "time_zone": "UTC", **asked}).status_code == 400
    assert not League.objects.exists()


def test_a_refusal_keeps_the_night_or_the_exact_start(client):
    page = client.post("/", {"name": "B Shift", "time_zone": "Mars", "plays": "thursday"})
    assert re.findall(r'name="plays"\s+value="(\w+)"[^>]*checked', page.text) == ["thursday"]
    page = client.post("/", {**FORM, "time_zone": "Mars", "week_starts_on": "friday"})
    assert '<option value="friday" selected>' in page.text


def test_a_thursday_crews_night_is_one_week_whose_king_is_there_on_friday_morning(clock, client):
    assert "King crowned Friday at 06:00" in words(client.get("/").text)
    asked = {"name": "Pub", "players": "Ash, Bo", "time_zone": "Europe/Berlin", "plays": "thursday"}
    client.post("/", asked)
    league = League.objects.get()
    ash, bo = league.players.order_by("pk").values_list("pk", flat=True)

    def turn_to(day, hour, minute):
        local = datetime(2026, 3, day, hour, minute, tzinfo=league.calendar.zone)
        clock.move_to(local.astimezone(UTC))

    for moment, loser in [((12, 23, 30), ash), ((13, 0, 45), bo)]:
        turn_to(*moment)
        record_game(league, GameDraft(players=[ash, bo], loser=loser), league.members.get())
    turn_to(13, 5, 59)
    assert "No king yet" in client.get(league.path).text
    turn_to(13, 6, 0)
    assert "Spoof King! Bo" in words(client.get(league.path).text)
    table = client.get(f"/api/v1/leagues/{league.slug}/standings/", {"date": "2026-03-12"}).json()
    assert [(row["played"], row["losses"]) for row in table["rows"]] == [(2, 1), (2, 1)]


def test_with_signup_closed_only_the_operator_creates_leagues(client, settings, capsys):
    settings.OPEN_SIGNUP = False
    assert create().status_code == client.post("/", FORM).status_code == 403
    call_command("create_league", "B Shift")
    link = re.search(r"http\S+", capsys.readouterr().out)[0]
    assert client.post(urlsplit(link).path).url == League.objects.get().path


@pytest.mark.parametrize(
    ("listening", "public", "inside", "link", "advice"),
    [
        ("127.0.0.1", "", None, None, "make share"),
        ("0.0.0.0", "", "wsl", None, "make share"),
        ("0.0.0.0", "", "container", None, "SPOOFLEAGUE_URL"),
        ("0.0.0.0", "", None, "http://192.168.1.7:80/join/", "only on this Wi-Fi"),
        ("127.0.0.1", "http://spoof.example.org", None, "http://spoof.example.org/join/", None),
    ],
)
def test_an_invitation_is_reachable_or_gives_the_one_thing_that_helps(
    crew, owner, settings, monkeypatch, listening, public, inside, link, advice
):
    monkeypatch.setattr("spoofleague.web.links.lan_addresses", lambda: ["192.168.1.7"])
    monkeypatch.setattr("spoofleague.web.links.private_network", lambda: inside)
    settings.LISTEN_HOST, settings.PUBLIC_URL = listening, public
    page = owner.get(crew.page("invite/"), HTTP_HOST="localhost").text
    assert (link or "Other phones can't open this link") in page
    assert ("QR code of the link" in page) == bool(link)
    assert (advice in page) if advice else ("make share" not in page)
