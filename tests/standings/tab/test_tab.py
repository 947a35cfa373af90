from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.book.corrections import correct_game, restore_game, void_game
from games.models import Game
from standings.manage.imports.services import import_games
from standings.manage.league_settings import update_league
from standings.manage.merge.services import merge_players
from standings.tab.api import TabSerializer
from standings.tallies.recounts import rebuild_standings
from tests.crew import Crew


@pytest.fixture
def crew(db):
    return Crew(keeps_tab=True)


def balances(crew):
    return {row["player"]["name"]: row["balance"] for row in crew.get("tab/")["balances"]}


def debts(crew):
    return [(game["loser"]["name"], game["stake"]) for game in crew.get("tab/")["results"]]


def words(reply):
    return " ".join(strip_tags(reply.text).split())


def paid(crew, game):
    return crew.route(f"tab/{game.uuid}/paid/")


def copy_game(game, times, **fields):
    """Many games at once, a minute apart, going back from this one."""
    shared = {field: getattr(game, field) for field in Game.CONTENT} | {"owed": True} | fields
    Game.objects.bulk_create(
        Game(league=game.league, **shared | {"played_at": game.played_at - timedelta(minutes=n)})
        for n in range(1, times + 1)
    )


def test_amounts_net_to_balances_that_sum_to_zero(crew, member):
    crew.play("Ash Bo Cy", "Bo", stake="soda run", amount_cents=150)
    crew.play("Ash Bo", "Ash", amount_cents=200)
    crew.play("Di Eve", "Di", stake="the next round")
    assert list(balances(crew).items()) == [("Bo", "-1.00"), ("Ash", "-0.50"), ("Cy", "1.50")]
    assert debts(crew) == [("Di", "the next round"), ("Ash", ""), ("Bo", "soda run")]
    assert set(crew.get("tab/")) == set(TabSerializer().fields)
    page = words(member.get(crew.page("tab/")))
    for line in ("Bo owes: soda run (1.50 each)", "Ash owes 2.00 each", "Di owes: the next round"):
        assert line in page
    assert "Bo owes 1.00 Ash owes 0.50 Cy is owed 1.50" in page


def test_games_with_no_stake_prize_games_and_imported_games_owe_nothing(crew, member):
    games = [crew.play("Ash Bo", "Bo"), crew.play("Ash Bo", winner="Bo", amount_cents=100)]
    import_games(crew.league, b"date,players,loser,stake\n2025-02-18,Ash/Di,Ash,tea", {})
    games.append(Game.objects.get(stake="tea"))
    assert (debts(crew), balances(crew)) == ([], {})
    assert [crew.api.post(paid(crew, game)).status_code for game in games] == [409] * 3
    assert "No debts" in words(member.get(crew.page("tab/")))


def test_a_member_ticks_off_once_however_often_they_ask_and_can_put_it_back(crew):
    game, api = crew.play("Ash Bo Cy", "Bo", amount_cents=150), crew.api_as(crew.member)
    assert [api.post(paid(crew, game)).json()["owed"] for _ in range(2)] == [False, False]
    assert (debts(crew), balances(crew)) == ([], {})
    assert [api.delete(paid(crew, game)).json()["owed"] for _ in range(2)] == [True, True]
    assert balances(crew) == {"Bo": "-3.00", "Ash": "1.50", "Cy": "1.50"}
    history = crew.get(f"games/{game.uuid}/history/")["results"]
    assert [entry["action"] for entry in history] == ["unpaid", "paid", "logged"]


def test_the_tab_follows_corrections_voids_and_merges(crew):
    game = crew.play("Ash Bo Cy", "Bo", stake="chips", amount_cents=150)
    crew.play("Ash Di", "Di", stake="tea", amount_cents=25)
    correct_game(crew.league, game.uuid, 1, {"loser": crew.id("Cy"), "amount_cents": 100}, None)
    assert balances(crew) == {"Cy": "-2.00", "Di": "-0.25", "Bo": "1.00", "Ash": "1.25"}
    void_game(crew.league, game.uuid)
    assert (debts(crew), balances(crew)) == ([("Di", "tea")], {"Di": "-0.25", "Ash": "0.25"})
    restore_game(crew.league, game.uuid)
    merge_players(crew.league, crew.id("Cy"), crew.id("Di"))
    assert debts(crew) == [("Di", "tea"), ("Di", "chips")]
    assert balances(crew) == {"Di": "-2.25", "Bo": "1.00", "Ash": "1.25"}


def test_a_game_voided_while_the_page_was_open_is_not_ticked_off(crew, member):
    game = crew.play("Ash Bo", "Bo", stake="chips")
    void_game(crew.league, game.uuid)
    reply = member.post(crew.page(f"tab/{game.uuid}/paid/"), follow=True)
    assert "That game was voided" in words(reply)
    assert restore_game(crew.league, game.uuid).owed is True


def test_only_an_owner_starts_clean_and_old_debts_stay_gone(crew, member):
    other = Crew(keeps_tab=True)
    other.play("Ash Bo", "Bo", amount_cents=100)
    games = [crew.play("Ash Bo", "Bo", amount_cents=100) for _ in range(3)]
    void_game(crew.league, games[0].uuid)
    assert crew.api_as(crew.member).post(crew.route("tab/clear/")).status_code == 403
    assert member.post(crew.page("tab/clear/")).status_code == 403
    assert "Clear the tab" not in words(member.get(crew.page("tab/")))

    assert crew.api.post(crew.route("tab/clear/")).json() == {"cleared": 2}
    assert crew.api.post(crew.route("tab/clear/")).json() == {"cleared": 0}
    restore_game(crew.league, games[0].uuid)
    assert (debts(crew), balances(crew)) == ([], {})
    assert crew.records(period="all") == {"Ash": (3, 0), "Bo": (3, 3)}
    crew.api.delete(paid(crew, games[1]))
    assert balances(crew) == balances(other) == {"Bo": "-1.00", "Ash": "1.00"}
    rebuild_standings(crew.league)
    assert balances(crew) == {"Bo": "-1.00", "Ash": "1.00"}


def test_with_the_tab_off_the_page_says_how_to_turn_it_on(crew, owner, member):
    game = crew.play("Ash Bo", "Bo", amount_cents=100)
    update_league(crew.league, {"keeps_tab": False})
    assert "To turn it on, tick “Keep a tab”" in words(owner.get(crew.page("tab/")))
    assert "Ask an owner" in words(member.get(crew.page("tab/")))
    assert crew.get("tab/") == {"keeps_tab": False, "balances": [], "results": [], "next": None}
    assert crew.api.post(paid(crew, game)).status_code == 409
    update_league(crew.league, {"keeps_tab": True, "tab_starts_on": None})
    assert debts(crew) == [("Bo", "")]


def test_a_stake_stays_text_and_a_bad_address_gives_no_crash(crew, member):
    crew.play("Ash Bo", "Bo", stake="<b>chips</b>")
    for ticked in ("nonsense", uuid4()):
        reply = member.get(crew.page("tab/"), {"ticked": ticked})
        assert "&lt;b&gt;chips" in reply.text
        assert "Undo" not in reply.text
    assert member.get(crew.page("tab/"), {"cursor": "nonsense"}).status_code == 400


def test_paging_meets_every_debt_once_and_ticking_off_keeps_the_place(crew, member):
    copy_game(crew.play("Ash Bo", "Bo", stake="chips"), 59)
    first = crew.get("tab/")
    second = crew.api.get(first["next"]).json()
    assert len({game["id"] for game in first["results"] + second["results"]}) == 60
    assert second["next"] is None
    cursor = member.get(crew.page("tab/")).context["page"].next_cursor
    last = second["results"][-1]["id"]
    reply = member.post(crew.page(f"tab/{last}/paid/"), {"cursor": cursor}, follow=True)
    assert str(reply.context["page"].rows[0].uuid) == first["results"][25]["id"]


def work_of(client, url):
    """The queries that a page runs, and on SQLite the steps that they take."""
    client.get(url)
    steps = []
    counting = getattr(connection.connection, "set_progress_handler", lambda *_: None)
    counting(lambda: steps.append(1), 1)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    counting(None, 1)
    return len(queries), len(steps)


@pytest.mark.parametrize("owed", [True, False])
def test_the_tab_costs_the_same_however_many_games_are_owed_or_paid(crew, member, owed):
    game = crew.play("Ash Bo Cy", "Bo", amount_cents=100)
    copy_game(game, 60, owed=owed)
    few = work_of(member, crew.page("tab/")), work_of(crew.api, crew.route("tab/"))
    game.played_at -= timedelta(days=1)
    copy_game(game, 1000, owed=owed)
    assert (work_of(member, crew.page("tab/")), work_of(crew.api, crew.route("tab/"))) == few


def test_a_games_own_page_ticks_it_off_and_puts_it_back(crew, member):
    game = crew.play("Ash Bo", "Bo", stake="chips")
    for step, left in (("paid", []), ("owed", [("Bo", "chips")])):
        button = crew.page(f"tab/{game.uuid}/{step}/")
        assert button in member.get(crew.page(f"games/{game.uuid}/")).text
        member.post(button)
        assert debts(crew) == left
