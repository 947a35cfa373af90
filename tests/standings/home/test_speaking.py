"""What the home and the screen after a game say, and to whom."""

import re
from datetime import date

import pytest

from games.book.corrections import void_game
from standings.crowns.overrides import name_king
from standings.join.services import join_league
from tests.crew import Crew
from tests.markup import words


def phone_of(crew, name):
    member = join_league(crew.league)
    member.player_id = crew.id(name)
    member.save()
    return crew.client_as(member)


def rows_of(reply):
    return [words(row) for row in re.findall(r"<tr\s+class.*?</tr>", reply.text, re.DOTALL)]


@pytest.fixture
def week(clock, crew):
    """Bo has lost three of five, and Cy two of five. Di is king."""
    crew.play("Ash Di", "Di", at="2026-03-03T10:00Z")
    for minute, loser in enumerate(["Bo", "Cy", "Bo", "Cy", "Bo"]):
        crew.play("Ash Bo Cy Di", loser, at=f"2026-03-10T10:0{minute}Z")
    return crew


def test_each_member_gets_their_own_line_from_one_book(week, member):
    lines = {
        "Bo": "You're next for the crown. If Cy loses the next game at your table, it passes "
        "to Cy. Your table: Ash, Bo, Cy, Di.",
        "Cy": "You're one loss from the crown. If you lose the next game at your table, it passes",
        "Ash": "You're 3 losses from the crown. If you lose the next 3 at your table, it passes "
        "to you. Your table: Ash, Bo, Cy, Di.",
        "Eve": "Your table: Ash, Bo, Cy, Di, Eve.",
        "Di": "This week's Spoof King Long live the Spoof King! Di I That's you. Last week. Lost 1",
    }
    for name, line in lines.items():
        assert line in words(phone_of(week, name).get(week.page()).text)
    nameless = words(member.get(week.page()).text)
    assert "Pick your name" in nameless
    assert "You're" not in nameless


def test_the_loser_and_the_new_heir_are_named_apart(clock, crew):
    for loser in ["Cy", "Cy", "Di"]:
        crew.play("Cy Di", loser)
        crew.play("Ash Bo", "Bo")
    home = words(phone_of(crew, "Bo").get(crew.page()).text)
    assert "If Ash loses the next 2 at your table, it passes to Cy. Your table: Ash, Bo." in home


def test_the_home_says_when_ten_games_would_not_do(clock, db):
    crew = Crew(crown_rule="most_losses")
    for _ in range(11):
        crew.play("Ash Bo", "Bo")
    lines = {
        "Bo": "Even if one other player loses the next 10 at your table, it stays with you.",
        "Ash": "You're safe for now. Even if you lose the next 10 at your table, it will not pass",
    }
    for name, line in lines.items():
        assert line in words(phone_of(crew, name).get(crew.page()).text)


def test_after_a_prize_game_the_promise_says_which_games_it_means(week):
    assert "Games with one loser" not in after(week, week.play("Ash Bo Cy", "Bo"), "Ash")
    assert "Games with one loser" in after(week, week.play("Ash Bo Cy", winner="Cy"), "Ash")


def test_the_danger_zone_has_the_losers_and_then_you(week):
    assert rows_of(phone_of(week, "Ash").get(week.page())) == [
        "Bo Next for the crown 2–3 40%",
        "Cy 3–2 60%",
        "Ash You Your week so far 5–0 100%",
    ]


@pytest.mark.parametrize(
    ("rule", "figure"), [("loss_rate", "0%"), ("over_par", "+0.5"), ("most_losses", "1")]
)
def test_the_home_shows_the_figure_that_the_crown_goes_by(clock, db, rule, figure):
    crew = Crew(crown_rule=rule)
    crew.play("Ash Bo", "Bo")
    home = crew.client_as(crew.member).get(crew.page())
    assert rows_of(home) == [f"Bo Next for the crown 0–1 {figure}"]
    assert ("Extra losses" in home.text) == (rule == "over_par")


def test_a_king_from_before_a_week_with_no_games_has_that_weeks_dates(clock, crew, member):
    crew.play("Ash Bo", "Bo", at="2026-02-24T10:00Z")
    assert "Bo I 23 Feb – 1 Mar 2026. Lost 1 of 1" in words(member.get(crew.page()).text)


def test_nobody_is_told_to_win_in_a_week_whose_king_is_named(week):
    name_king(week.league, date(2026, 3, 9), week.id("Ash"), "Asked for it", week.owner)
    home = phone_of(week, "Bo").get(week.page())
    assert "Ash is next for the crown. An owner chose" in words(home.text)
    assert rows_of(home) == []


def after(crew, game, name):
    return words(phone_of(crew, name).get(crew.page(f"games/{game.uuid}/logged/")).text)


def test_a_game_tells_each_player_what_it_did_to_them(week):
    game = week.play("Bo Cy", "Cy")
    assert (
        "You escaped! Cy is now next for the crown. "
        "If you lose the next game at your table, it passes to you. "
        "Your table: the players of this game."
    ) in after(week, game, "Bo")
    assert "You're now next for the crown. If Bo loses the next game" in after(week, game, "Cy")
    bystander = after(week, game, "Ash")
    assert "Cy is now next for the crown." in bystander
    assert "Your table: Ash, Bo, Cy, Di." in bystander
    assert "escaped" not in bystander
    assert "Cy is still next for the crown." in after(week, week.play("Bo Cy", "Cy"), "Ash")


def test_a_remark_counts_across_days_and_is_made_only_while_it_is_true(clock, crew):
    for day in range(1, 10):
        crew.play("Ash Bo Cy", "Bo" if day % 2 else "Cy", at=f"2026-03-0{day}T10:00Z")
    game = crew.play("Ash Bo", "Ash", at="2026-03-10T10:00Z")
    assert "First loss in 10 games for Ash." in after(crew, game, "Bo")
    later = crew.play("Ash Bo", "Ash")
    assert "First loss" not in after(crew, game, "Bo")
    void_game(crew.league, later.uuid, crew.owner)
    assert "First loss" not in after(crew, later, "Bo")


def test_level_records_are_in_danger_in_the_order_that_the_crown_would_go(clock, crew):
    for minute, loser in enumerate(["Ash", "Bo", "Cy"]):
        crew.play("Ash Bo Cy", loser, at=f"2026-03-10T10:0{minute}Z")
    home = phone_of(crew, "Cy").get(crew.page())
    assert "If Bo loses the next game at your table, it passes to Bo." in words(home.text)
    assert [row.split()[0] for row in rows_of(home)] == ["Cy", "Bo"]


def test_a_late_game_says_who_is_king_now_and_nothing_of_this_weeks_race(week):
    news = after(week, week.play("Ash Cy", "Cy", at="2026-03-04T11:00Z"), "Bo")
    assert "2 Mar – 8 Mar 2026 to Cy. They are the Spoof King now." in news
    assert "next for the crown" not in news
