import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from spoofleague.leagues.emblems import FINISHES, HUES, emblem_of
from spoofleague.leagues.roster import roster_of
from standings.manage.forget.services import forget_player
from standings.manage.merge.services import merge_players
from tests.browser.screens import THIRTY
from tests.crew import Crew
from tests.markup import squeezed

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def pick(crew, name, emblem, api=None):
    route = crew.route(f"players/{crew.id(name)}/")
    return (api or crew.api).patch(route, {"emblem": emblem}, "json")


@pytest.mark.parametrize(
    "emoji", ["🦊", "❤️", "👍🏽", "👩🏽‍🚒", "👨‍👩‍👧‍👦", "🏳️‍🌈", "🇧🇷", SCOTLAND, "7️⃣"]
)
def test_an_emblem_is_any_one_emoji(crew, emoji):
    assert pick(crew, "Bo", f" {emoji} ").json()["emblem"] == emoji
    assert pick(crew, "Bo", None).json()["emblem"] is None


@pytest.mark.parametrize(
    "text", ["B", "7", "🦊🦊", "🦊x", "🇧", ":fox:", "<b>", "🦊\u200d" * 20 + "🦊"]
)
def test_anything_else_is_refused(crew, text):
    reply = pick(crew, "Bo", text)
    assert (reply.status_code, reply.json()) == (
        400,
        {"emblem": ["An emblem is one emoji, such as 🦊."]},
    )


def test_a_member_picks_only_their_own(crew, member):
    crew.member.player_id = crew.id("Bo")
    crew.member.save()
    assert pick(crew, "Ash", "🦊", crew.api_as(crew.member)).status_code == 403
    member.post(crew.page(f"players/{crew.id('Bo')}/edit/"), {"name": "Bo", "emblem": "🦊"})
    page = squeezed(member.get(crew.page("players/")))
    assert re.findall(r'data-mark="(.)"[^>]*></i><bdi>(\w+)', page)[:2] == [
        ("A", "Ash"),
        ("🦊", "Bo"),
    ]


def test_thirty_players_each_have_a_colour_of_their_own_and_keep_it(db):
    crew = Crew(players=THIRTY)

    def colours():
        roster = roster_of(crew.league)
        emblems = {player.pk: roster.emblem(player.pk) for player in roster.players}
        return {pk: (emblem.hue, emblem.finish) for pk, emblem in emblems.items()}

    before = colours()
    assert len(set(before.values())) == 30
    merge_players(crew.league, crew.id("Ash"), crew.id("Bo"))
    assert colours().items() < before.items()


def test_the_styles_know_every_colour():
    styles = Path(finders.find("spoofleague/site.css")).read_text()
    assert sorted(map(int, re.findall(r"\.hue-(\d+) ", styles))) == sorted(HUES)
    assert all(f"\n.{finish}" in styles for finish in FINISHES)


@pytest.mark.parametrize(
    ("name", "initial"),
    [("zoë", "Z"), ("'Enry", "E"), ("ßam", "ß"), ("山田", "山"), ("🦊", "🦊"), ("प्रिया", "प्")],
)
def test_the_initial_is_the_first_letter(name, initial):
    assert emblem_of(name, 0, None).initial == initial


def test_an_emblem_outlives_a_merge_and_is_forgotten_with_its_player(crew):
    pick(crew, "Ash", "🦊")
    merge_players(crew.league, crew.id("Ash"), crew.id("Bo"))
    assert crew.get(f"players/{crew.id('Bo')}/")["emblem"] == "🦊"
    forget_player(crew.league, crew.id("Bo"), crew.owner)
    assert not crew.league.players.exclude(emblem=None).exists()


def test_nobody_picks_the_crown(crew):
    assert "has to be earned" in pick(crew, "Bo", "👑").json()["emblem"][0]
