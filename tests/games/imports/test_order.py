"""Games of one day with no time keep the sheet's order."""

from datetime import UTC, date, datetime
from uuid import uuid4

import pytest

from games.models import Game
from tests.crew import Crew
from tests.games.imports.files import counts, sample, send

HEADER = "date,players,loser"
# Every week is level, so that the last loser of its night is king.
NIGHTS = {
    "2026-02-05": "Ash Bo Di",
    "2026-02-12": "Di Bo Ash",
    "2026-02-19": "Ash Di Bo",
    "2026-02-26": "Bo Ash Ash Bo",
}
ROWS = [f"{day},Ash/Bo/Di,{name}" for day, losers in NIGHTS.items() for name in losers.split()]
KINGS = {"2026-02-02": "Di", "2026-02-09": "Ash", "2026-02-16": "Bo", "2026-02-23": "Bo"}
RELEASED_IDS = ["c34f6239-4dff-54ac-89ae-34d8e82f1bfd", "ead8b54a-8044-5426-a9dc-e55d3a7e4054"]


def sheet(rows):
    return "\n".join([HEADER, *rows])


def losers(crew):
    return [game["loser"]["name"] for game in crew.get("games/")["results"]][::-1]


@pytest.mark.parametrize("rows", [ROWS, ROWS[::-1]], ids=["oldest first", "newest first"])
@pytest.mark.parametrize("route", ["export.csv", "export.xlsx"])
def test_an_export_crowns_the_same_kings_in_a_league_whose_players_came_in_another_order(
    db, rows, route
):
    crew, other = Crew(players=["Ash", "Bo", "Di"]), Crew("Other", ["Di", "Bo", "Ash"])
    send(crew, sheet(rows))
    export = crew.api.get(crew.route(route)).getvalue()
    assert counts(send(other, export)) == (13, 0, 0)
    assert crew.kings() == other.kings() == KINGS
    assert counts(send(other, sheet(rows))) == counts(send(crew, export)) == (0, 13, 0)


@pytest.mark.parametrize("hour", [0, 2, 12, 13, 23])
def test_games_stay_in_their_league_day(db, hour):
    crew = Crew(time_zone="America/Chicago", week_start_hour=hour)
    send(crew, sheet(["2026-03-08,Ash/Bo,Ash"] * 99 + ["2026-03-08,Ash/Bo,Bo"]))  # clocks change
    moments = list(Game.objects.order_by("pk").values_list("played_at", flat=True))
    assert moments == sorted(set(moments))
    assert set(map(crew.league.calendar.day_of, moments)) == {date(2026, 3, 8)}


def test_this_mornings_games_keep_their_order(clock, db):
    crew = Crew(time_zone="America/Chicago")
    send(crew, sheet(f"2026-03-11,Ash/Bo/Di,{name}" for name in ("Di", "Ash", "Bo")))
    assert losers(crew) == ["Di", "Ash", "Bo"]
    assert Game.objects.latest("played_at").played_at <= datetime.now(UTC)


def test_games_with_no_time_keep_their_place_among_those_with_one(crew):
    times = {"Ash": "", "Bo": " 09:00", "Cy": "", "Di": " 21:10", "Eve": "", "Flo": ""}
    send(crew, sheet(f"2026-03-02{at},{'/'.join(times)},{name}" for name, at in times.items()))
    assert losers(crew) == list(times)


def test_a_rematch_added_at_the_top_of_a_sheet_is_the_newest(crew):
    rows = ["2026-03-05,Ash/Bo,Bo", "2026-03-05,Ash/Bo,Ash", "2026-03-04,Ash/Bo,Bo"]
    send(crew, sheet(rows))
    assert counts(send(crew, sheet([rows[1], *rows]))) == (1, 3, 0)
    assert losers(crew) == ["Bo", "Ash", "Bo", "Ash"]


@pytest.mark.parametrize("known_by", ["id", "content"])
def test_a_file_that_the_last_release_imported_is_already_there(crew, known_by):
    """That release gave these rows these ids, and one instant."""
    for loser, uuid in zip(("Ash", "Bo"), RELEASED_IDS, strict=True):
        uuid = uuid if known_by == "id" else uuid4()
        game = crew.play("Ash Bo Di", loser, "2026-03-05T12:00", id=uuid)
    if known_by == "id":
        Game.objects.update(played_at=game.played_at.replace(hour=9))
    assert counts(send(crew, sample("same-day-order.csv"))) == (0, 2, 0)


def test_a_row_that_is_mended_later_takes_its_place_in_the_day(crew):
    rows = [f"2026-03-02,Ash/Bo/Cy,{name}" for name in ("Ash", "Boo", "Cy")]
    assert counts(send(crew, sheet(rows), skip_bad_rows=True)) == (2, 0, 1)
    assert counts(send(crew, sheet(rows).replace("Boo", "Bo"))) == (1, 2, 0)
    assert losers(crew) == ["Ash", "Bo", "Cy"]
    assert crew.kings() == {"2026-03-02": "Cy"}


def test_a_row_comes_after_every_game_that_the_book_has_at_its_time(crew):
    games = [crew.play("Ash Bo Di", loser, "2026-02-05T20:00") for loser in ("Di", "Di", "Ash")]
    for game in games[:2]:
        crew.api.patch(
            crew.route(f"games/{game.uuid}/"), {"revision": 1, "played_at": "2026-01-05T20:00"}
        )
    send(crew, sheet(["2026-02-05 20:00,Ash/Bo/Di,Bo"]))
    assert crew.kings()["2026-02-02"] == "Bo"


def test_a_second_file_for_a_day_comes_after_the_first(crew):
    for names in (("Cy", "Ash"), ("Di", "Bo")):
        send(crew, sheet(f"2026-03-02,Ash/Bo/Cy/Di,{name}" for name in names))
    assert losers(crew) == ["Cy", "Ash", "Di", "Bo"]
    assert Game.objects.values("played_at").distinct().count() == 4


def test_marks_that_the_last_release_read_as_games_of_two_are_already_there(crew):
    rows = ["2026-03-02,Ash,Bo", "2026-03-02,Ash,Bo"]
    send(crew, "\n".join(["date,winner,loser", *rows]))
    marked = ["date,winner,loser,Ash,Bo,Cy", *(f"{row},x,x,x" for row in [*rows, rows[0]])]
    assert counts(send(crew, "\n".join(marked))) == (1, 2, 0)
