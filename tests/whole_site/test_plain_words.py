"""The pages use words that a newcomer with little English understands."""

import re

import pytest
from django.utils.html import strip_tags

from games.book.corrections import correct_game
from standings.manage.league_settings import update_league
from standings.tab.services import mark_forfeit
from tests.crew import Crew
from tests.markup import squeezed

HARD = r"\b(heirs?|coronations?|forfeits?|order out|par|provisional|stuckee|reigns?)\b"
PAGES = """more/ manage/ settings/ you/ log/ referee/ how-to-play/ activity/ players/ hall/
    hall/?year=2026 seasons/ tab/ tab/clear/ export/ webhooks/ import/ games/{game}/
    games/{game}/edit/ players/{player}/ championships/ championships/new/"""


@pytest.fixture
def crew(clock, db):
    return Crew(keeps_tab=True)


@pytest.fixture
def ids(crew):
    for loser in ("Bo", "Bo", "Ash"):
        game = crew.play("Ash Bo Cy", loser, "2026-03-03T20:00", stake="tea")
    correct_game(crew.league, game.uuid, 1, {"out_order": crew.ids("Cy")}, crew.owner)
    for paid in (True, False):
        mark_forfeit(crew.league, game.uuid, crew.owner, paid)
    update_league(crew.league, {"crown_rule": "over_par"}, crew.owner)
    return {"game": game.uuid, "player": crew.id("Bo")}


def words_on(client, path):
    reply = client.get(path)
    assert reply.status_code == 200, path
    return strip_tags(squeezed(reply).replace("<", " <"))


def test_no_page_uses_a_hard_word(crew, owner, ids):
    found = {
        path: re.findall(HARD, words_on(owner, crew.page(path.format(**ids))), re.IGNORECASE)
        for path in PAGES.split()
    }
    assert {path: words for path, words in found.items() if words} == {}


def test_extra_losses_are_explained_once_on_a_page_that_has_them(crew, owner, ids):
    for path in ("hall/", "players/{player}/", "settings/", "how-to-play/"):
        words = words_on(owner, crew.page(path.format(**ids)))
        assert words.count("more than chance would give") == 1, path


def test_the_api_keeps_its_name_for_the_finishing_order(crew, owner, ids):
    history = crew.get(f"games/{ids['game']}/history/")["results"]
    assert [change["what"] for entry in history for change in entry["changes"]] == ["Order out"]
    assert "Finishing order:" in words_on(owner, crew.page("activity/"))


def test_an_unpaid_debts_button_reads_mark_paid(crew, member, ids):
    for path in ("tab/", f"games/{ids['game']}/"):
        assert re.search(r"> ?Mark paid ?</button>", squeezed(member.get(crew.page(path))))
