from zoneinfo import ZoneInfo

import pytest

from games.imports.readers.dates import read_when
from games.imports.readers.results import NotAGame
from tests.games.imports.files import asked, read, reasons, sample

CHICAGO = ZoneInfo("America/Chicago")


def with_dates(*dates, **answers):
    return read("date;players;loser\n" + "".join(f"{d};Ash, Bo;Bo\n" for d in dates), **answers)


def whens(reading):
    return [game.when.isoformat() for game in reading.games]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-17", "2026/3/17", "2026.03.17", "20260317", "2026年3月17日", "2026‑03‑17"),
        *("17/03/2026", "17.3.2026", "17. 3. 2026", "17-03-26", "3/17/2026", "03/17/26"),
        *("17 March 2026", "17-Mar-26", "Mar. 17, 2026", "Tuesday, March 17th, 2026", "17MAR2026"),
        *("Tue 17/03/2026", "17. März 2026", "17 de marzo de 2026", "17\xa0Mar\xa02026"),
        *("46098", "46098.0"),
    ],
)
def test_a_date_in_any_usual_form(text):
    assert whens(with_dates(text)) == ["2026-03-17"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2026-03-17T21:30", "21:30:00"),
        ("2026-03-17 00:00:00", "00:00:00"),
        ("2026-03-17 9:30", "09:30:00"),
        ("2026-03-17t21:30:05.123456z", "21:30:05.123456+00:00"),
        ("2026-03-17T21:30:05.000001-06:00", "21:30:05.000001-06:00"),
        ("2026-03-17 21:30:05 +0530", "21:30:05+05:30"),
        ("2026-03-17 21:30:05+01", "21:30:05+01:00"),
        ("2026-03-17 21:30 UTC", "21:30:00+00:00"),
        ("20260317T213005Z", "21:30:05+00:00"),
        ("3/17/26 9:30\u202fPM", "21:30:00"),
        ("3/17/2026, 12:05:00 a.m.", "00:05:00"),
        ("17.03.2026 21.30", "21:30:00"),
        ("17/03/2026 21h30", "21:30:00"),
        ("21:30 17.03.26", "21:30:00"),
        ("March 17, 2026 at 9pm", "21:00:00"),
        ("Tue, 17 Mar 2026 21:30:00 -0600", "21:30:00-06:00"),
        ("Tue Mar 17 21:30:00 2026", "21:30:00"),
        ("Tue Mar 17 2026 21:30:00 GMT+0100 (Central European Time)", "21:30:00+01:00"),
        ("21:30 Mrt 17 2026", "21:30:00"),
        ("21:30 UTC Mar 17 2026", "21:30:00+00:00"),
        ("46098.875", "21:00:00"),
        ("46098,875", "21:00:00"),
        ("1773783000", "21:30:00+00:00"),
    ],
)
def test_a_date_with_a_time_or_an_offset(text, meant):
    assert whens(with_dates(text)) == [f"2026-03-17T{meant}"]


@pytest.mark.parametrize(
    ("day", "meant"),
    [("Sat 6 Dec", "12-06"), ("Sept 6", "09-06"), ("Okt 6", "10-06"), ("août 6", "08-06")],
)
def test_a_month_or_a_weekday_after_the_time_is_no_time_zone(day, meant):
    assert whens(with_dates(f"9:30 PM {day} 2025")) == [f"2025-{meant}T21:30:00"]


def test_only_the_leagues_own_zone_is_known_by_its_letters():
    assert read_when("2026/01/17 9:30 PM CST", None, CHICAGO).isoformat().endswith("21:30:00-06:00")
    with pytest.raises(NotAGame, match="time zone"):
        read_when("2026/01/17 9:30 PM IST", None, CHICAGO)


@pytest.mark.parametrize("clock", ["21:00", "9 PM", "21.00", "0.875"])
def test_the_time_may_have_a_column_of_its_own(clock):
    reading = read(f"date;time;players;loser\n2026-03-17;{clock};A/B;A\n2026-03-18;;A/B;A\n")
    assert whens(reading) == ["2026-03-17T21:00:00", "2026-03-18"]


def test_the_last_date_of_a_long_column_decides_for_the_first():
    assert whens(with_dates(*["03/04/2026"] * 1000, "13/04/2026"))[0] == "2026-04-03"
    assert whens(with_dates(*["03/04/2026"] * 1000, "04/13/2026"))[0] == "2026-03-04"


def test_dates_that_could_go_either_way_are_asked_about():
    content = sample("ask-ambiguous-dates.csv")
    assert (asked(read(content)), read(content).games) == (["date_order"], [])
    assert asked(read(content, date_order="sideways")) == ["date_order"]
    assert whens(read(content, date_order="dmy")) == ["2026-04-03", "2026-04-05"]
    assert whens(read(content, date_order="mdy")) == ["2026-03-04", "2026-05-04"]


def test_nothing_is_asked_when_both_orders_give_the_same_days():
    assert whens(with_dates("03/03/2026", "2026-03-04")) == ["2026-03-03", "2026-03-04"]


def test_a_date_that_starts_with_its_year_ignores_the_order_of_the_others():
    assert whens(with_dates("13/04/2026", "2026/3/4"))[1] == "2026-03-04"


def test_dates_that_disagree_are_asked_about_and_the_odd_one_is_then_bad():
    (question,) = with_dates("13/04/2026", "04/14/2026").open_questions
    assert "row 2" in question.text
    assert "row 3" in question.text
    reading = with_dates("13/04/2026", "04/14/2026", date_order="dmy")
    assert reasons(reading) == {3: "There is no such date as “04/14/2026” with the day first."}


def test_a_two_digit_year_that_may_come_first_is_asked_about():
    dates = ("26-03-02", "26-03-04", "26-03-17")
    assert asked(with_dates(*dates)) == ["date_order"]
    assert whens(with_dates(*dates, date_order="ymd"))[2] == "2026-03-17"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2026-02-30", "no such date"),
        ("31/31/2026", "no such date"),
        ("17 March", "a year"),
        ("2026-03-17 25:00", "time"),
        ("yesterday", "not a date"),
        ("12", "not a date"),
    ],
)
def test_a_date_is_never_made_up(text, reason):
    assert reason in reasons(with_dates("2026-03-01", text))[3]
