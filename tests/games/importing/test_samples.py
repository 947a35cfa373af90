"""Each made-up sample of a sheet as people keep it, with its right result."""

import pytest
from django.core.management import call_command

from games.models import Game
from spoofleague.leagues.roster import roster_of
from tests.crew import Crew
from tests.games.importing.files import SAMPLES, carried, counts, sample, send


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
    return reply.json()["file"][0]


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


def test_windows_1250_is_never_read_in_silence(crew):
    [notice] = send(crew, sample("windows-1250.csv"), dry_run=True).json()["notices"]
    assert "not Unicode, and was read as Western European" in notice
    report = send(crew, sample("windows-1250.csv"), encoding="cp1250").json()
    assert report["new_players"] == ["Dvořák", "Bo"]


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
