"""Each made-up sample of a sheet as people keep it, with its right result."""

import pytest
from django.core.management import call_command

from games.models import Game
from spoofleague.leagues.roster import roster_of
from tests.crew import Crew
from tests.games.imports.files import SAMPLES, carried, counts, sample, send


@pytest.fixture
def crew(db):
    return Crew(players=[])


def losses(crew):
    return {name: lost for name, (_, lost) in crew.records(period="all").items()}


def days():
    return [str(game.played_at.date()) for game in Game.objects.order_by("played_at")]


def refusal(crew, name):
    reply = send(crew, sample(name), skip_bad_rows=True)
    assert (reply.status_code, list(reply.json())) == (400, ["file"])
    assert (Game.objects.count(), roster_of(crew.league).players) == (0, [])
    [message] = reply.json()["file"]
    return message


def questions(crew, name):
    reply = send(crew, sample(name), skip_bad_rows=True)
    assert (reply.status_code, Game.objects.count()) == (400, 0)
    return reply.json()


@pytest.mark.parametrize(
    ("name", "games", "records"),
    [
        ("column-per-player-marks.csv", 3, {"Ash": (3, 2), "Bo": (2, 1), "Di": (2, 0)}),
        ("column-per-player-x.csv", 3, {"Ash": (3, 2), "Bo": (2, 1), "Di": (2, 0)}),
        ("row-per-player-loser-name.csv", 2, {"Ash": (2, 1), "Bo": (1, 1), "Di": (2, 0)}),
        ("date-once-a-night.csv", 4, {"Ash": (3, 2), "Bo": (4, 1), "Di": (3, 1)}),
    ],
)
def test_a_sample_gives_its_games_once(crew, name, games, records):
    assert counts(send(crew, sample(name))) == (games, 0, 0)
    assert counts(send(crew, sample(name))) == (0, games, 0)
    assert crew.records(period="all") == records


def test_a_date_written_once_a_night_is_not_given_in_silence(crew):
    notices = send(crew, sample("date-once-a-night.csv")).json()["notices"]
    assert notices == ["2 rows have no date, and took the date above."]
    assert days() == [*["2026-03-17"] * 3, "2026-03-24"]


def test_dates_without_a_year_are_asked_about(crew):
    content = sample("dates-without-year.csv")
    for answer in ({}, {"year": ""}, {"year": 25}, {"year": 9999}, {"year": "soon"}):
        reply = send(crew, content, **answer)
        assert (reply.status_code, list(reply.json())) == (400, ["year"])
    assert counts(send(crew, content, year=2025)) == (3, 0, 0)
    assert days() == ["2025-12-18", "2025-12-29", "2026-01-08"]
    assert losses(crew) == {"Ash": 1, "Bo": 2, "Di": 0}


def test_the_command_takes_the_year(crew):
    call_command("import_games", crew.slug, SAMPLES / "dates-without-year.csv", "--year", "2025")
    assert days()[-1] == "2026-01-08"


@pytest.mark.parametrize("players", [["Ash", "Bo"], ["Bo", "Ash"]])
def test_whoever_lost_last_is_king(db, players):
    crew = Crew(players=players)
    send(crew, sample("same-day-order.csv"))
    assert crew.kings() == {"2026-03-02": "Bo"}


def test_an_opendocument_sheet_is_named(crew):
    message = refusal(crew, "open-document.ods")
    assert ("OpenDocument" in message, "xlsx or CSV" in message) == (True, True)
    assert "zip" not in message


def test_a_tally_is_carried_over_once(crew):
    first = send(crew, sample("tally-only.csv")).json()
    assert (first["carried"], first["imported"], Game.objects.count()) == (3, 0, 0)
    activity = crew.league.activity.count()
    again = send(crew, sample("tally-only.csv")).json()
    assert (again["carried"], again["already_there"], again["new_players"]) == (0, 3, [])
    assert carried(crew) == {"Ash": (7, 5), "Bo": (8, 2), "Di": (3, 3)}
    assert (crew.league.activity.count(), crew.league.imports.count()) == (activity, 1)


def test_games_need_dates(crew):
    message = refusal(crew, "no-dates.csv")
    assert "Games need dates" in message
    assert "totals can be carried over instead" in message
    assert "commas" not in message


@pytest.mark.parametrize(
    ("name", "encoding", "lost"),
    [
        ("windows-1250.csv", "cp1250", {"Dvořák": 0, "Bo": 1}),
        ("more/windows-1250.csv", "cp1250", {"Łucja": 2, "Bo": 0}),
        ("more/windows-1251.csv", "cp1251", {"Борис": 1, "Даша": 1}),
        ("more/mac-roman.csv", "mac_roman", {"Zoë": 1, "René": 1, "Bo": 0}),
    ],
)
def test_a_code_page_is_asked_about_until_its_names_are_players(crew, name, encoding, lost):
    likeliest = questions(crew, name)["encoding"][0].partition("one of: ")[2].split(";")[0]
    assert likeliest.startswith(encoding)
    assert all(player in likeliest for player in lost if not player.isascii())
    games, _, _ = counts(send(crew, sample(name), encoding=encoding))
    assert counts(send(crew, sample(name))) == (0, games, 0)
    assert losses(crew) == lost


@pytest.mark.parametrize("players", [[], ["Zoë", "Bo"]])
def test_a_file_of_mixed_encodings_saves_nothing_unasked(db, players):
    asked = questions(Crew(players=players), "more/mixed-utf8-and-1252.csv")
    assert (list(asked), "“ZoÃ«, Zoë”" in asked["encoding"][0]) == (["encoding"], True)


def test_whoever_filled_in_the_form_did_not_play(crew):
    assert (
        "“Name”: what does it hold?" in questions(crew, "more/form-with-sender.csv")["column_2"][0]
    )
    assert counts(send(crew, sample("more/form-with-sender.csv"), column_2="ignore")) == (3, 0, 0)
    assert crew.records(period="all") == {"Ash": (3, 2), "Bo": (3, 1), "Cy": (1, 0)}


def test_a_side_table_seats_nobody(crew):
    assert counts(send(crew, sample("more/side-table.csv"))) == (3, 0, 0)
    assert crew.records(period="all") == {"Ash": (2, 2), "Bo": (2, 1), "Di": (2, 0)}


def test_the_time_may_come_before_the_date(crew):
    assert counts(send(crew, sample("more/time-before-date.csv"))) == (2, 0, 0)
    times = [game["played_at"][:16] for game in crew.get("games/")["results"]]
    assert times == ["2025-12-03T21:30", "2025-10-14T21:45"]


def test_amounts_are_read_as_people_write_them(crew):
    assert counts(send(crew, sample("more/amounts.csv"))) == (3, 0, 0)
    amounts = [game["amount"] for game in crew.get("games/")["results"]]
    assert amounts == ["1.50", "20.00", "1200.50"]


def test_marks_in_another_language_are_asked_about(crew):
    name, answers = (
        "more/marks-in-another-language.csv",
        {"mark:voitto": "won", "mark:tappio": "lost"},
    )
    assert questions(crew, name).keys() == answers.keys()
    assert counts(send(crew, sample(name), **answers)) == (3, 0, 0)
    assert losses(crew) == {"Ash": 2, "Bo": 1}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("more/winner-by-seat.csv", "“winner”, holds seat numbers such as “1” where names belong"),
        ("more/colons.txt", "seems to have “:” between its columns"),
        ("more/totals-several-rows-each.csv", "needs one row for each player, but “Ash” has"),
    ],
)
def test_a_sheet_that_cannot_be_read_gets_one_message(crew, name, message):
    assert message in refusal(crew, name)


def test_doubles_on_two_lines_are_two_bad_rows(crew):
    assert send(crew, sample("doubles-on-two-lines.csv")).status_code == 400
    report = send(crew, sample("doubles-on-two-lines.csv"), skip_bad_rows=True).json()
    assert (report["imported"], [row["row"] for row in report["skipped"]]) == (1, [3, 4])
    assert losses(crew) == {"Ash": 0, "Bo": 1}


@pytest.mark.parametrize(
    "name",
    [
        "two-scores.csv",
        "two-scores-no-header.csv",
        "row-per-player-result-is-score.csv",
        "names-with-scores-headed.csv",
        "column-per-player-scores.csv",
    ],
)
def test_scores_are_refused_as_scores(crew, name):
    assert "look like scores, and Spoof has none. Add a column headed Loser" in refusal(crew, name)
