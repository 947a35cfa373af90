"""What the wall board holds. tests/browser/test_board.py has what it does with it."""

import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Game
from spoofleague.leagues import cache
from spoofleague.leagues.roster import add_players
from standings.crowns.overrides import name_king
from tests.crew import PLAYERS, Crew
from tests.markup import words

pytestmark = pytest.mark.usefixtures("clock", "db")
MANY = [f"P{number:02}" for number in range(30)]


def board_of(crew):
    return Client().get(f"/board/{crew.league.board_code}/").text


def panels_of(crew):
    """[(kind, words)], in the order of their turns."""
    found = re.findall(r'data-panel="(\w+)">(.*?)</section>', board_of(crew), re.DOTALL)
    return [(kind, words(markup)) for kind, markup in found]


def panel_of(crew, kind):
    return " ".join(said for each, said in panels_of(crew) if each == kind)


def test_a_new_league_is_told_how_to_start(crew):
    assert [kind for kind, _ in panels_of(crew)] == ["welcome"]
    assert "No king yet The crown is for the loser" in words(board_of(crew))


def test_the_king_is_called_a_loser_and_earlier_kings_have_a_panel(crew):
    for day, loser in (("02-17", "Bo"), ("02-24", "Cy"), ("03-03", "Bo")):
        crew.play("Ash Bo Cy", loser, f"2026-{day}T20:00Z")
    assert re.search(r"Bo\W+II Last week's biggest loser Lost 1 of 1", words(board_of(crew)))
    assert [kind for kind, _ in panels_of(crew)] == ["table", "games", "kings"]
    assert panel_of(crew, "table").startswith("Last week")
    assert re.findall(r"Week of (\d+)", panel_of(crew, "kings")) == ["23", "16"]


def test_a_named_king_is_not_said_to_have_lost(crew):
    crew.play("Ash Bo", "Bo", "2026-03-03T20:00Z")
    crew.play("Ash Bo", "Bo")
    for monday in (2, 9):
        name_king(crew.league, date(2026, 3, monday), crew.id("Cy"), "Late", crew.owner)
    said = words(board_of(crew))
    assert "Named by the owner: Late" in said
    assert "Cy is next for the crown. An owner chose the next king." in said
    assert "biggest loser" not in said
    assert not panel_of(crew, "danger")


def test_one_game_winners_share_a_turn_behind_those_in_danger():
    crew = Crew(players=MANY)
    for first in range(0, 25, 5):
        crew.play(MANY[first : first + 5], MANY[first])
    danger, winners, losers, _ = panels_of(crew)
    assert danger[1].startswith("Danger zone Nearest the crown this week P20 Level, but gets")
    assert "Played one game, and won it" in winners[1]
    assert len(re.findall(r"P\d\d", winners[1])) == 20
    assert re.findall(r"(P\d\d) level", losers[1]) == MANY[:25:5]
    assert "5 players are level." in words(board_of(crew))


def test_a_long_leaderboard_takes_even_turns_with_everybody_in_order():
    crew = Crew(players=MANY)
    add_players(crew.league, ["P99"], guest=True)
    for loser in ("P03", "P03", "P07"):
        crew.play(MANY, loser)
    crew.play("P00 P99", "P99")
    turns = [re.findall(r"P\d\d", said) for kind, said in panels_of(crew) if kind == "table"]
    assert [len(turn) for turn in turns] == [7, 6, 6, 6, 6]
    assert [name for turn in turns for name in turn] == [*crew.records(), "P99"]


def test_both_of_two_level_players_are_in_danger(crew):
    crew.play("Ash Bo", "Ash")
    crew.play("Ash Bo", "Bo")
    assert re.findall("Ash|Bo", panel_of(crew, "danger")) == ["Bo", "Ash"]


@pytest.mark.parametrize("rule", ["loss_rate", "most_losses", "over_par"])
def test_extra_losses_are_shown_only_where_they_decide_the_crown(rule):
    crew = Crew(crown_rule=rule)
    for at in ("2026-03-03T20:00Z", None):
        crew.play("Ash Bo", "Ash", at)
        crew.play("Cy Di Eve", "Cy", at)
    assert ("extra losses" in words(board_of(crew)).lower()) == (rule == "over_par")


def test_tonight_runs_past_midnight_and_is_over_by_the_morning(clock, crew):
    crew.play("Ash Bo", "Ash", "2026-03-10T20:00Z")
    clock.shift(timedelta(hours=11))
    crew.play("Ash Bo", "Bo")
    clock.shift(timedelta(hours=2))
    assert panel_of(crew, "games").startswith("Tonight 1 game so far Bo was stuck")
    assert "Ash was stuck" not in panel_of(crew, "games")
    clock.shift(timedelta(hours=7))
    assert panel_of(crew, "games").startswith("Latest games Bo was stuck")


def test_only_a_game_just_logged_from_tonight_is_news(clock, crew):
    crew.play("Ash Bo", "Ash")
    clock.shift(timedelta(minutes=11))
    crew.play("Ash Bo", "Bo", "2026-03-10T20:00Z")
    Game.objects.filter(pk=crew.play("Ash Cy", "Cy").pk).update(imported=True)
    crew.play("Ash Di", "Di", "2026-03-11T11:00Z")
    crew.play("Ash Eve", winner="Eve")
    assert re.findall(r"\w+ (?:is stuck|wins)!", words(board_of(crew))) == [
        "Di is stuck!",
        "Eve wins!",
    ]


def test_the_number_of_queries_does_not_grow_with_the_league():
    def queries(players, weeks):
        crew = Crew(players=players)
        for week in range(weeks):
            crew.play(players, players[week], f"{date(2026, 3, 3) - timedelta(weeks=week)}T20:00Z")
            crew.play(players, players[0])
        cache.clear()
        with CaptureQueriesContext(connection) as captured:
            board_of(crew)
        return len(captured)

    assert queries(MANY, weeks=9) == queries(PLAYERS, weeks=2)


def test_whoever_has_the_link_sees_no_stake_and_no_note(crew, client):
    crew.play("Ash Bo", "Bo", stake="a secret errand", note="a secret note")
    assert "secret" not in client.get(f"/board/{crew.league.board_code}/").text
