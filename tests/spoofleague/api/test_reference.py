"""What the reference says is true."""

import json
import re
import shlex
from datetime import datetime
from string import Template

import pytest
import time_machine
from drf_spectacular.generators import SchemaGenerator
from rest_framework.test import APIClient

from spoofleague.api import examples
from spoofleague.api.reference import GROUPS

SECRETS = ("token", "signin_url", "invite_url", "recovery_code")
MAIN_OPERATIONS = """post_leagues get_me get_players post_players post_games get_games
    patch_games_by_game_id get_standings get_crown get_tokens post_tokens"""
# The examples' ids are those of a new site.
on_a_new_site = pytest.mark.django_db(transaction=True, reset_sequences=True)


@pytest.fixture(scope="module")
def operations():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    return {
        operation["operationId"]: {"method": method, "path": path, **operation}
        for path, methods in paths.items()
        for method, operation in methods.items()
    }


def shown_in(message):
    content = message.get("content", {}).get("application/json", {})
    return {title: shown["value"] for title, shown in content.get("examples", {}).items()}


def without_secrets(reply):
    return {name: type(value) if name in SECRETS else value for name, value in reply.items()}


@on_a_new_site
def test_each_example_gets_the_reply_that_the_reference_shows(operations, monkeypatch, settings):
    settings.PRIVATE_WEBHOOKS = True  # so that the made-up host is not looked up
    monkeypatch.setattr("spoofleague.leagues.services.new_slug", lambda name: examples.SLUG)
    ids = {"slug": examples.SLUG, "game_id": examples.GAME_ID, "day": "2026-03-04", "year": 2026}
    ids |= {"player_id": 4, "token_id": 5, "season_id": 1, "championship_id": 1, "table_id": 1}
    script = APIClient()

    with time_machine.travel(datetime.fromisoformat(examples.NOW), tick=False):
        for example in examples.EXAMPLES:
            operation = operations[example.operation]
            url = f"{operation['path'].format(**ids)}?{example.query}"
            body = json.dumps(example.body) if example.body else ""
            reply = script.generic(operation["method"], url, body, "application/json")
            assert reply.status_code == example.status, (example.title, reply.content)
            if example.body and example.status < 300:
                assert shown_in(operation["requestBody"])[example.title] == example.body
            if example.reply:
                shown = shown_in(operation["responses"][str(example.status)])[example.title]
                assert without_secrets(reply.json()) == without_secrets(shown), example.title
            if example.operation == "post_leagues":
                script.credentials(HTTP_AUTHORIZATION=f"Bearer {reply.json()['token']}")


@on_a_new_site
def test_the_introductions_commands_lead_from_no_token_to_a_table(client):
    introduction = client.get("/api/v1/schema/").json()["info"]["description"]
    [api] = re.findall(r"^API=(.+)", introduction, re.MULTILINE)
    assert api == "http://testserver/api/v1"

    variables, reply = {"API": api}, {}
    for command in re.findall(r"^curl (.+)", introduction, re.MULTILINE):
        url, *words = shlex.split(Template(command).substitute(variables))
        options = dict(zip(words[::2], words[1::2], strict=True))
        headers = dict([options["-H"].split(": ")]) if "-H" in options else {}
        method, body = "POST" if "--json" in options else "GET", options.get("--json", "")
        response = client.generic(method, url, body, "application/json", headers=headers)
        assert response.status_code < 300, command
        reply = response.json()
        if "token" in reply:
            variables["TOKEN"] = reply["token"]
        if "league" in reply:
            variables["SLUG"] = reply["league"]["slug"]
    assert [row["player"]["name"] for row in reply["rows"] if row["losses"]] == ["Bo"]


def test_every_json_request_and_each_main_reply_has_an_example(operations):
    for name, operation in operations.items():
        if "application/json" in operation.get("requestBody", {}).get("content", {}):
            assert shown_in(operation["requestBody"]), name
    for name in MAIN_OPERATIONS.split():
        replies = operations[name]["responses"]
        assert shown_in(replies.get("201") or replies["200"]), name


def test_every_operation_has_a_group_a_short_summary_and_its_parameters_described(operations):
    for name, operation in operations.items():
        assert operation["tags"][0] in GROUPS, name
        assert len(operation["summary"]) <= 70, name
        assert all("description" in each for each in operation.get("parameters", [])), name


def test_an_operation_says_when_it_is_for_owners(operations):
    def for_owners(name):
        return "Owners only" in operations[name].get("description", "")

    assert all(map(for_owners, ["get_tokens", "patch_league", "get_export_json"]))
    assert not any(map(for_owners, ["post_leagues", "get_me", "get_league", "post_games"]))
