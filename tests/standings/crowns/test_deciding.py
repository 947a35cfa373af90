import json
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from pathlib import Path

import pytest
from django.db import connection

from games.book.corrections import restore_game, void_game
from standings.manage.imports.services import import_games
from standings.models import Decision
from standings.tallies.recounts import rebuild_standings
from tests.crew import Crew

CASES = json.loads((Path(__file__).parents[2] / "cases/crown.json").read_text())
LAST_WEEK = "2026-03-02"
REASONS = {
    "a visitor with one loss is spared": "Lost 4 of 7, the worst record.",
    "stopping at 0-2 is no escape": "Lost 2 of 2 (counted out of 3), the worst record.",
    "mixed tables by over par": "Lost 2 of 4, the most extra losses (+1.0).",
    "most losses falls on the regular": "Lost 3 of 8, the most losses.",
    "equal loss rate: further over par": "Lost 2 of 3, level with Ash, but had more extra losses.",
    "dead level: the most recent loss": "Lost 2 of 4, level with Ash, but lost last.",
    "a prize game has many losers; the first added is crowned": "Lost 1 of 1, level with Cy and "
    "Di, but joined first.",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_week_gives_its_table_and_its_king(clock, db, case):
    crew = Crew(**case["league"])
    for game in case["games"]:
        crew.play(game["players"], game.get("loser"), game["played_at"], game.get("winner"))
    standings = crew.get("standings/", date="2026-03-04")
    assert standings["period"] == {"start": LAST_WEEK, "end": "2026-03-08"}
    for row, expected in zip(standings["rows"], case["table"], strict=True):
        expected = expected | {"par": float(Fraction(expected["par"]))}
        assert {key: row[key] for key in expected} | {"player": row["player"]["name"]} == expected
    king = crew.get("crown/")["king"]
    assert (king and king["player"]["name"]) == case["king"]
    if case["name"] in REASONS:
        assert king["reason"] == REASONS[case["name"]]


def test_the_heir_is_crowned_at_the_instant_the_week_ends(clock, db):
    crew = Crew(time_zone="Europe/Berlin", week_start_hour=6)
    crew.play("Ash Bo", "Bo")
    clock.move_to(datetime(2026, 3, 16, 4, 59, 58, tzinfo=UTC))
    before = crew.get("crown/")
    assert (before["king"], before["next_coronation"]) == (None, "2026-03-16T06:00:00+01:00")
    clock.move_to(datetime(2026, 3, 16, 5, tzinfo=UTC))
    after = crew.get("crown/")
    assert (after["king"], after["heir"]) == (before["heir"] | {"regnal_number": 1}, None)


def test_the_king_keeps_the_crown_through_weeks_with_no_games(clock, crew):
    crew.play("Ash Bo", "Bo")
    clock.shift(timedelta(weeks=5))
    assert crew.get("crown/")["king"]["week"] == "2026-03-09"
    assert crew.kings() == {"2026-03-09": "Bo"}


def test_a_late_game_moves_last_weeks_crown_and_undo_moves_it_back(clock, crew, member):
    crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    late = crew.play("Ash Bo", "Ash", at="2026-03-04T10:00Z", by=crew.member)
    assert crew.kings() == {LAST_WEEK: "Ash"}
    member.post(crew.page(f"games/{late.uuid}/void/"))
    history = crew.get("crowns/2026-03-04/")["history"]
    assert [(entry["player"]["name"], entry["cause"]) for entry in history] == [
        ("Bo", "Member 2 voided a game"),
        ("Ash", "Member 2 logged a late game"),
        ("Bo", "The founder logged a late game"),
    ]
    assert "Member 2 voided a game" in member.get(crew.page(f"kings/{LAST_WEEK}/")).text


def test_moving_a_game_re_decides_both_weeks(clock, crew):
    crew.play("Ash Bo", "Bo", at="2026-02-17T10:00Z")
    game = crew.play("Ash Cy", "Cy", at="2026-03-03T10:00Z")
    crew.api.patch(
        crew.route(f"games/{game.uuid}/"), {"revision": 1, "played_at": "2026-02-18T10:00Z"}
    )
    assert crew.kings() == {"2026-02-16": "Cy"}
    assert crew.get("crown/")["king"]["week"] == "2026-02-16"


def test_a_finished_week_keeps_its_rule_even_through_being_emptied(clock, crew):
    games = [
        crew.play("Ash Bo", loser, at="2026-03-03T10:00Z")
        for loser in ("Ash", "Ash", "Bo", "Bo", "Bo")
    ]
    games += [crew.play("Cy Di", "Cy", at="2026-03-03T10:00Z") for _ in range(2)]
    crew.api.patch(crew.route(), {"crown_rule": "most_losses"})
    for game in games:
        void_game(crew.league, game.uuid)
    assert crew.get("crown/")["king"] is None
    for game in games:
        restore_game(crew.league, game.uuid)
    assert crew.kings() == {LAST_WEEK: "Cy"}
    assert list(crew.records(date=LAST_WEEK))[-1] == "Cy"
    assert list(crew.records(period="month"))[-1] == "Bo"


def test_a_named_king_stands_until_withdrawn(clock, crew):
    game = crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    route = crew.route(f"crowns/{LAST_WEEK}/")
    assert crew.api.put(route, {"player": crew.id("Di"), "reason": " "}).status_code == 400
    crew.api.put(route, {"player": crew.id("Di"), "reason": "Lost the spoof-off"})
    void_game(crew.league, game.uuid)
    assert crew.get("crown/")["king"]["reason"] == "Named by the owner: Lost the spoof-off"
    restore_game(crew.league, game.uuid)
    assert crew.kings() == {LAST_WEEK: "Di"}
    crew.api.delete(route)
    assert crew.kings() == {LAST_WEEK: "Bo"}


def test_a_king_named_for_the_running_week_is_its_heir(clock, crew, owner):
    crew.play("Ash Bo", "Bo")
    owner.post(
        crew.page("kings/2026-03-09/"), {"player": crew.id("Di"), "reason": "Bo is on leave"}
    )
    assert (crew.get("crown/")["heir"]["player"]["name"], crew.kings()) == ("Di", {})
    clock.shift(timedelta(weeks=1))
    assert crew.kings() == {"2026-03-09": "Di"}
    assert Decision.objects.get().cause == "coronation"


@pytest.mark.parametrize("place", [0, 66, 132])
def test_the_latest_loss_is_found_among_many_games_at_one_instant(clock, crew, place):
    """Dates with no time all fall at noon, and PostgreSQL returns equal rows in any order."""

    def others(day, count):
        return [f"2026-03-0{day},Cy;Di,{['Cy', 'Di'][n % 2]}" for n in range(count)]

    monday = ["2026-03-02,Ash;Eve,Ash"] * 9 + others(2, 125)
    tuesday = ["2026-03-03,Bo;Eve,Bo"] * 10 + others(3, 123)
    wednesday = others(4, 132)
    wednesday.insert(place, "2026-03-04,Ash;Eve,Ash")
    sheet = "\n".join(["date,players,loser", *monday, *tuesday, *wednesday])
    import_games(crew.league, sheet.encode(), {})
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE games_game")
    rebuild_standings(crew.league)
    assert crew.kings() == {LAST_WEEK: "Ash"}
