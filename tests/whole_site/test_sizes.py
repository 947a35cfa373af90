"""Everything has a size limit, and is cheap below it."""

import re
import tracemalloc
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client

from games.book import corrections, queries
from games.book.corrections import correct_game
from games.models import Game
from games.players import services
from spoofleague.leagues import keys, roster
from spoofleague.leagues import services as membership
from standings.manage.merge.services import merge_players
from standings.seasons import services as changing
from tests.markup import squeezed


def rounds(crew, count, totals_from=0):
    misses = [{"out": None, "total": int(n >= totals_from)} for n in range(count - 1)]
    return [*misses, {"out": crew.id("Ash")}]


def every_page(crew, route):
    pages, link = [], crew.route(route)
    while link:
        reply = crew.api.get(link).json()
        pages.append(reply["results"])
        link = reply["next"]
    return pages


def test_a_game_of_1000_rounds_with_many_edits_makes_small_pages(crew, member):
    game = crew.play("Ash Bo", rounds=rounds(crew, 1000))
    for revision in range(1, 27):
        changes = {"rounds": rounds(crew, 1000, totals_from=30 * revision)}
        correct_game(crew.league, game.uuid, revision, changes, crew.owner)
    paths = [crew.page(f"games/{game.uuid}/"), crew.page("activity/"), crew.route("activity/")]
    tracemalloc.start()
    sizes = [len(member.get(path).content) for path in paths]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert max(sizes) < 100_000
    assert peak < 6_000_000
    [change] = crew.get(f"games/{game.uuid}/history/")["results"][0]["changes"]
    assert change["before"] == f"… 750 rounds …; {'miss =1; ' * 20}… 230 rounds …"
    assert change["after"] == f"… 750 rounds …; {'miss =0; ' * 20}… 230 rounds …"


def test_every_round_and_every_revision_can_be_reached(crew, member):
    game = crew.play("Ash Bo", rounds=rounds(crew, 201))
    for revision in range(1, 13):
        correct_game(crew.league, game.uuid, revision, {"note": f"Take {revision}"}, crew.owner)

    def pages(label):
        query = ""
        while query is not None:
            page = squeezed(member.get(crew.page(f"games/{game.uuid}/{query}")))
            yield page
            link = re.search(rf'href="([^"#]+)[^>]*> ?{label} ?<', page)
            query = link and link[1]

    told = [(page.count('"round-number"'), "was left" in page) for page in pages("Later rounds")]
    assert told == [(100, False), (100, False), (1, True)]
    assert [page.count("corrected a game") for page in pages("Older")] == [10, 2]
    for asked in ("0", "9999", "x", "²", "9" * 5000):
        assert member.get(crew.page(f"games/{game.uuid}/"), {"round": asked}).status_code == 200


@pytest.mark.parametrize("route", ["games/", "tab/"])
def test_a_page_of_long_games_ends_early_and_the_next_carries_on(crew, monkeypatch, route):
    monkeypatch.setattr(queries, "_ROUNDS_A_PAGE", 10)
    crew.api.patch(crew.route(), {"keeps_tab": True})
    for count in (2, 3, 10, 6, 5):
        crew.play("Ash Bo", rounds=rounds(crew, count), stake="tea")
    lengths = [[len(game["rounds"]) for game in page] for page in every_page(crew, route)]
    assert lengths == [[5, 6], [10], [3, 2]]


def test_members_and_tokens_are_paged(crew, owner, monkeypatch):
    for _ in range(50):
        membership.add_member(crew.league)
        keys.make_token(crew.owner, "bot")
    for path, row, counts in [("members/", "<details", [50, 2]), ("tokens/", ">Revoke<", [25, 25])]:
        first = squeezed(owner.get(crew.page(path)))
        second = squeezed(owner.get(crew.page(path + re.search('"([?]cursor.*?)"', first)[1])))
        assert [first.count(row), second.count(row)] == counts
        assert owner.get(crew.page(path), {"cursor": "9" * 30}).status_code == 400
    monkeypatch.setattr(keys, "MOST_TOKENS", 30)  # a league may have more from before the limit
    assert [len(page) for page in every_page(crew, "tokens/")] == [30, 21]


def test_one_past_each_limit_is_refused_in_plain_words(crew, monkeypatch):
    def refusal(method, route, **body):
        reply = getattr(crew.api, method)(crew.route(route), body)
        assert reply.status_code == 400
        return reply.text

    monkeypatch.setattr(keys, "MOST_TOKENS", 1)
    assert "Revoke one first" in refusal("post", "tokens/", name="One more")
    monkeypatch.setattr(changing, "_MOST_SEASONS", 0)
    season = {"name": "Cup", "start": "2026-01-01", "end": "2026-01-02"}
    assert "Remove one first" in refusal("post", "seasons/", **season)
    monkeypatch.setattr(corrections, "_MOST_CORRECTIONS", 0)
    game = crew.play("Ash Bo", "Bo")
    assert "log it afresh" in refusal("patch", f"games/{game.uuid}/", revision=1, note="Again")
    monkeypatch.setattr(services, "_MOST_FORMER_NAMES", 0)
    assert "can be renamed" in refusal("patch", f"players/{crew.id('Bo')}/", name="Bob")
    monkeypatch.setattr(roster, "_MOST_EVER", 6)
    merge_players(crew.league, crew.id("Cy"), crew.id("Di"))
    assert "counting merged ones" in refusal("post", "players/", name="Gus")
    monkeypatch.setattr(membership, "_MOST_MEMBERS", 2)
    joining = Client().post(f"/join/{crew.league.invite_code}/", {"nameless": "1"})
    assert "Ask an owner to remove one" in joining.text


def test_a_members_longest_unused_device_makes_room_for_another(crew, monkeypatch):
    monkeypatch.setattr(keys, "_MOST_DEVICES", 2)
    phones = [crew.client_as(crew.member) for _ in range(3)]
    assert [phone.get(crew.page()).status_code for phone in phones] == [404, 200, 200]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's own steps.")
def test_the_home_and_a_correction_read_no_more_as_old_games_pile_up(clock, crew, member):
    def steps():
        game, counted = crew.play("Ash Bo", "Bo"), []
        connection.connection.set_progress_handler(lambda: counted.append(1), 10)
        member.get(crew.page())
        correct_game(crew.league, game.uuid, 1, {"loser": crew.id("Ash")}, crew.owner)
        connection.connection.set_progress_handler(None, 0)
        return 10 * len(counted)

    old = crew.play("Cy Di", "Di", "2020-03-03T10:00Z")
    for _ in range(6):
        few = steps()
    copied = {field: getattr(old, field) for field in ("league", *Game.CONTENT)}
    Game.objects.bulk_create(Game(**copied, uuid=uuid4()) for _ in range(1000))
    assert steps() - few < 1000  # less than a step for each game
