import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.crew import Crew

CRAWLERS = [
    "WhatsApp/2.23.20.0 A",
    "Mozilla/5.0 (Macintosh) Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0",
    "TelegramBot (like TwitterBot)",
    "Slackbot-LinkExpanding 1.0",
    "Mozilla/5.0 (compatible; Discordbot/2.0)",
]
PHONE = "Mozilla/5.0 (Linux; Android 10; CUBOT X30) AppleWebKit/537.36 Chrome/120.0 Mobile"


@pytest.fixture
def crew(db):
    return Crew(players=["Zebedee", "Philippa"])


def visit(client, crew, agent, **query):
    return client.get(f"/join/{crew.league.invite_code}/", query, headers={"User-Agent": agent})


def tags_of(reply):
    return dict(re.findall(r'property="og:([\w:]+)"\s+content="(.*?)"', reply.text))


@pytest.mark.parametrize("agent", CRAWLERS)
def test_a_crawler_learns_only_the_leagues_name_and_changes_nothing(crew, client, settings, agent):
    settings.RATE_LIMITS = True
    with CaptureQueriesContext(connection) as queries:
        reply = visit(client, crew, agent)
    assert tags_of(reply)["title"] == "Join B Shift"
    assert not re.search(f"Zebedee|Philippa|{crew.slug}|{crew.league.board_code}", reply.text)
    assert not reply.cookies
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}  # so no limit counted it


def test_the_preview_has_the_public_address_and_a_picture_that_needs_no_key(crew, client, settings):
    settings.PUBLIC_URL = "https://spoof.example"
    tags = tags_of(visit(client, crew, CRAWLERS[0]))
    assert tags["url"] == f"https://spoof.example/join/{crew.league.invite_code}/"
    picture = client.get(tags["image"].removeprefix("https://spoof.example"))
    assert picture.getvalue().startswith(b"\x89PNG")


def test_a_person_gets_the_names_even_if_taken_for_a_crawler(crew, client):
    crawled = visit(client, crew, CRAWLERS[0])
    assert 'name="person"' in crawled.text
    for reply in (visit(client, crew, PHONE), visit(client, crew, CRAWLERS[0], person=1)):
        assert "Zebedee" in reply.text
        assert tags_of(reply) == tags_of(crawled)
