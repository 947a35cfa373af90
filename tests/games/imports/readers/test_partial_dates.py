"""Dates that are written once a night, or with no year."""

import pytest

from tests.games.imports.files import asked, read, reasons, workbook
from tests.games.imports.readers.test_dates import whens, with_dates


@pytest.mark.parametrize("blank", ["", "-", "–", "—"])
def test_an_undated_row_takes_the_day_above_and_not_its_time(blank):
    reading = with_dates("2026-03-17 21:00", blank, "2026-03-18")
    assert whens(reading) == ["2026-03-17T21:00:00", "2026-03-17", "2026-03-18"]
    assert reading.notices == ["1 row has no date, and took the date above."]


def test_a_row_with_no_good_date_above_it_is_bad():
    assert list(reasons(with_dates("", "2026-03-17", "2026-02-30", ""))) == [2, 4, 5]


def test_a_night_may_have_a_row_for_its_date_and_run_past_midnight():
    reading = read("date,time,1st,2nd\n2026-03-16\n,20:00,A,B\n2026-03-17,23:50,A,B\n,00:20,A,B")
    assert whens(reading) == ["2026-03-16T20:00:00", "2026-03-17T23:50:00", "2026-03-18T00:20:00"]
    assert reading.skipped == []


def test_numbered_games_of_one_night_share_its_date():
    text = "date,game,player,result\n2026-03-17,1,A,W\n,,B,L\n,2,A,L\n,,B,W"
    assert [game.loser for game in read(text).games] == ["B", "A"]


def test_a_merged_date_stands_for_rows_of_marks():
    rows = [["Date", "Ash", "Bo"], ["2026-03-17", "W", "L"], [None, "L", "W"]]
    reading = read(workbook(rows, lambda book: book.active.merge_cells("A2:A3")))
    assert (whens(reading), reading.notices) == (["2026-03-17"] * 2, [])


def test_a_dash_is_an_empty_cell_in_any_column():
    [game] = read("date,time,1st,2nd,3rd,kind,stake,note\n2026-03-17,–,A,B,—,-,–,-").games
    assert (str(game.when), game.players, game.stake, game.note) == (
        "2026-03-17",
        ("A", "B"),
        "",
        "",
    )


@pytest.mark.parametrize("rows", ["Ash and;Bo and\n;Di;Cy", "Ash;Bo\n;& Di;& Cy"])
def test_names_that_run_over_two_rows_spoil_both(rows):
    reading = read(f"Date;Winner;Loser\n2026-03-17;{rows}")
    assert (reading.games, list(reasons(reading))) == ([], [2, 3])


@pytest.mark.parametrize(
    ("dates", "years"),
    [
        (["18 Dec", "Dec 29th", "8 Jan"], [2023, 2023, 2024]),
        (["8 Jan", "29 Dec", "18 Dec"], [2023, 2022, 2022]),
        (["18/12", "", "8/1", "29/2"], [2023, 2023, 2024, 2024]),
        (["12/18", "1/8 21:30"], [2023, 2024]),
        (["18.12.", "08.01"], [2023, 2024]),
        (["2 Mar", "9 Mar", "8 Mar", "16 Mar"], [2023] * 4),
        (["10 Jan", "5 Oct"], [2023] * 2),
        (["1 Mar", "8 Mar", "1 Nov", "1 Jul", "8 Jul", "5 Jan"], [2023] * 3 + [2024] * 2 + [2025]),
        (["8 Jul", "1 Jul", "1 Nov", "8 Oct"], [2023, 2023, 2022, 2022]),
        (["28 Dec", "2 Jan", "30 Dec", "9 Jan"], [2023, 2024, 2023, 2024]),
    ],
)
def test_the_year_turns_whichever_way_the_sheet_runs(dates, years):
    assert asked(with_dates(*dates)) == ["year"]
    assert [game.when.year for game in with_dates(*dates, year="2023").games] == years


def test_dates_with_no_year_may_need_their_order_too():
    assert asked(with_dates("3/4", "5/4")) == ["date_order", "year"]
    assert whens(with_dates("3/4", "5/4", year="2025", date_order="mdy"))[1] == "2025-05-04"


def test_dates_with_no_year_need_no_header():
    assert whens(read("18 Dec,Ash,Bo\n8 Jan,Bo,Ash", year="2024")) == ["2024-12-18", "2025-01-08"]


def test_a_leap_day_needs_a_leap_year():
    assert "“29 Feb” in 2025" in reasons(with_dates("1 Feb", "29 Feb", year="2025"))[3]
