import random
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.book.corrections import correct_game, restore_game, void_game
from games.book.queries import live_games
from standings.manage.league_settings import update_league
from standings.manage.merge.services import merge_players
from tests.crew import Crew

pytestmark = pytest.mark.usefixtures("clock")


def record_of(crew, name):
    return crew.get(f"players/{crew.id(name)}/record/")


@pytest.fixture
def games(crew):
    """Bo goes W L L L W L, against a par of 1/2 + 1/3 + 1/3 + 1/2 + 1/4 + 2/3 = 31/12."""
    return [
        crew.play("Bo Ash", "Ash", "2025-12-30T20:00"),
        crew.play("Bo Ash Cy", "Bo", "2026-01-31T20:00", out_order=crew.ids("Cy Ash")),
        crew.play("Bo Ash Cy", "Bo", "2026-02-01T20:00"),
        crew.play("Bo Cy", "Bo", "2026-03-02T20:00"),
        crew.play("Bo Ash Cy Di", "Di", "2026-03-10T20:00", out_order=crew.ids("Bo Ash Cy")),
        crew.play("Bo Ash Cy", winner="Ash", at="2026-03-10T21:00"),
        crew.play("Eve Flo", "Flo", "2026-03-10T22:00"),
    ]


def test_a_record_is_given_by_period(crew, games):
    bo = record_of(crew, "Bo")
    records = {kind: place["standing"]["record"] for kind, place in bo["periods"].items()}
    assert {kind: (r["played"], r["losses"]) for kind, r in records.items()} == {
        "week": (2, 1),
        "month": (3, 2),
        "year": (5, 4),
        "all": (6, 4),
    }
    assert records["all"]["par"] == pytest.approx(31 / 12)
    assert (bo["periods"]["all"]["standing"]["rank"], bo["periods"]["all"]["players"]) == (3, 6)
    assert [(y["period"]["start"], y["record"]["played"]) for y in bo["years"]] == [
        ("2026-01-01", 5),
        ("2025-01-01", 1),
    ]
    assert [month["record"]["losses"] for month in bo["months"]] == [2, 1, 1, 0]


def test_form_and_streaks_run_across_months(crew, games):
    bo = record_of(crew, "Bo")
    assert bo["form"] == list("WLLLWL")
    assert bo["longest_losing_streak"] == {
        "lost": True,
        "games": 3,
        "start": "2026-01-31",
        "end": "2026-03-02",
    }
    assert (bo["present_streak"]["lost"], bo["present_streak"]["games"]) == (True, 1)
    assert bo["longest_winning_streak"]["end"] == "2025-12-30"
    assert record_of(crew, "Eve")["longest_losing_streak"] is None


def test_the_nemesis_is_judged_against_par(crew, games):
    bo = record_of(crew, "Bo")
    assert [
        (r["rival"]["name"], r["record"]["played"], r["record"]["losses"], r["rival_losses"])
        for r in bo["head_to_head"]
    ] == [("Cy", 5, 4, 1), ("Ash", 5, 3, 1), ("Di", 1, 0, 1)]
    assert bo["nemesis"]["record"]["over_par"] == pytest.approx(4 - 25 / 12)
    assert bo["lucky_charm"]["rival"]["name"] == "Di"
    assert record_of(crew, "Eve")["nemesis"] is None

    for loser in ["Bo", "Ash"] * 3:  # Ash sees the most losses, but these three are only par
        crew.play("Bo Ash", loser)
    assert record_of(crew, "Bo")["nemesis"]["rival"]["name"] == "Cy"


def test_first_outs_luck_and_the_course_against_par(crew, games):
    bo = record_of(crew, "Bo")
    assert bo["first_out"] == {"times": 1, "known": 2, "rate": 0.5}
    assert record_of(crew, "Eve")["luck"]["this_good"] == 0.5
    # (1+x)² (2+x)² (3+x) (1+2x) = 12 + 64x + 131x² + 133x³ + 71x⁴ + 19x⁵ + 2x⁶, of 432 ways.
    assert bo["luck"]["this_bad"] == pytest.approx(92 / 432)
    course = [point["over_par"] for point in bo["over_par_through_time"]]
    assert course == pytest.approx([-1 / 2, 1 / 6, 5 / 6, 4 / 3, 17 / 12])
    assert (bo["crowns"], bo["weeks_as_king"], bo["longest_reign"]["week"]) == (2, 6, "2026-01-26")


def test_a_player_with_no_games_has_an_empty_record(crew):
    void_game(crew.league, crew.play("Ash Bo", "Bo").uuid)
    bo = record_of(crew, "Bo")
    assert (bo["form"], bo["head_to_head"], bo["over_par_through_time"]) == ([], [], [])
    assert bo["luck"] is bo["present_streak"] is bo["periods"]["all"]["standing"] is None


def test_moving_a_game_within_its_day_reorders_the_form(crew, games):
    assert record_of(crew, "Bo")["form"] == list("WLLLWL")
    earlier = {"played_at": datetime(2026, 3, 10, 19, tzinfo=UTC)}
    correct_game(crew.league, games[5].uuid, 1, earlier, crew.owner)
    assert record_of(crew, "Bo")["form"] == list("WLLLLW")


def test_a_record_follows_a_merge(crew, games, member):
    old = crew.id("Flo")
    assert record_of(crew, "Bo")["form"] == list("WLLLWL")
    merge_players(crew.league, old, crew.id("Bo"))
    assert record_of(crew, "Bo")["form"] == list("WLLLWLL")
    assert [r["rival"]["name"] for r in record_of(crew, "Eve")["head_to_head"]] == ["Bo"]
    assert crew.get(f"players/{old}/record/") == record_of(crew, "Bo")
    assert member.get(crew.page(f"players/{old}/")).url == crew.page(f"players/{crew.id('Bo')}/")


def test_a_night_shifts_game_belongs_to_the_month_of_its_league_day(db):
    crew = Crew(time_zone="America/Chicago", week_start_hour=6)
    crew.play("Ash Bo", "Ash", "2026-03-01T06:00")
    assert record_of(crew, "Bo")["form"] == ["W"]
    crew.play("Ash Bo", "Bo", "2026-03-01T05:59")
    bo = record_of(crew, "Bo")
    assert (bo["form"], bo["longest_losing_streak"]["end"]) == (["L", "W"], "2026-02-28")


def test_the_kept_order_matches_the_book_after_every_kind_of_change(crew):
    dice, games, bo = random.Random(5), [], crew.id("Bo")

    def some_time():
        first = datetime(dice.choice([2025, 2026]), dice.randint(1, 3), 1, tzinfo=UTC)
        return first + timedelta(hours=dice.randint(-30, 30))

    for step in range(40):
        game = dice.choice(games) if step > 8 and step % 2 else None
        if game is None:
            table = dice.sample(["Ash", "Bo", "Cy"], 2)
            games.append(crew.play(table, table[0], some_time()))
        elif step % 20 == 19:
            update_league(crew.league, {"week_start_hour": step // 3})
        elif step % 3:
            game.refresh_from_db()
            changes = dice.choice([{"played_at": some_time()}, {"loser": game.lineup[1]}])
            correct_game(crew.league, game.uuid, game.revision, changes, None)
        else:
            dice.choice([void_game, void_game, restore_game])(crew.league, game.uuid)
        book = live_games(crew.league).order_by("played_at", "pk")
        marks = "".join("WL"[game.decided == bo] for game in book if bo in game.lineup)
        told = crew.get(f"players/{bo}/record/")
        assert "".join(told["form"]) == marks[-10:]
        longest = told["longest_winning_streak"] or {"games": 0}
        assert longest["games"] == max(map(len, marks.split("L")))


def test_form_reads_no_game_and_follows_a_late_one(crew, games):
    with CaptureQueriesContext(connection) as queries:
        record_of(crew, "Bo")
    assert not [query for query in queries if "games_game" in query["sql"]]

    crew.play("Bo Cy", "Bo", "2026-01-05T20:00")
    crew.play("Bo Cy", "Cy")
    assert record_of(crew, "Bo")["form"] == list("WLLLLWLW")
