import pytest
from django.core.management import call_command

from games.models import Game
from spoofleague.leagues.roster import roster_of
from tests.games.imports.files import (
    SAMPLES,
    attached,
    carried,
    read,
    reasons,
    sample,
    send,
    workbook,
)
from tests.markup import squeezed

TALLY = sample("tally-only.csv")


@pytest.mark.parametrize(
    "content",
    [
        "LOST;name;WON\n5;Ash;7\n;Bo;2",
        "Name,P,W,L\nAsh,12,7,5\nBo,2,2,–\nTotal,14,9,5",
        "Our board\n\n,Wins,Losses\nAsh,7.0,5.0\nBo,2,0",
        "#,Player,Games played,Times stuck,Win %\n1,Ash,12,5,58\n2,Bo,2,,100",
        "Who,Won,Played,Last played\nAsh,7,12,2026-03-02\nBo,2,2,2026-03-03",
        workbook([["Player", "Won", "Lost"], ["Ash", 7, 5], ["Bo", 2, 0], ["TOTAL", 9, 5]]),
    ],
    ids=range(6),
)
def test_totals_are_read_under_any_usual_headings(content):
    reading = read(content)
    assert [(t.name, t.wins, t.losses) for t in reading.totals] == [("Ash", 7, 5), ("Bo", 2, 0)]
    assert (reading.skipped, reading.games) == ([], [])


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Di,9,3,3", "do not add up"),
        ("Di,2,3,", "do not add up"),
        ("Di,2,-1,3", "not a count"),
        ("Di,3,1.5,1.5", "not a count"),
        (",6,3,3", "no player"),
    ],
)
def test_a_bad_row_of_totals_says_why(row, reason):
    assert reason in reasons(read(f"Player,Played,Wins,Losses\nAsh,12,7,5\nBo,1,1,0\n{row}"))[4]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Player,Losses\nAsh,5\nBo,2", "two of Played, Wins and Losses"),
        ("Date,Player,Wins,Losses\n2026-03-02,Ash,2,1\n2026-03-09,Ash,3,0", "one row for each"),
        ("Player,Played,Wins\nAsh,12,7\nBo,1,1\nash,x,3", "“ash” has rows 2 and 4"),
    ],
)
def test_what_cannot_be_carried_over_says_why(text, cause):
    reading = read(text)
    assert (cause in reading.missing, reading.totals, reading.skipped) == (True, [], [])


def test_games_marked_1_and_0_are_not_totals():
    reading = read("date,player,won,lost\n2026-03-02,Ash,1,0\n2026-03-02,Bo,0,1")
    assert ([game.loser for game in reading.games], reading.totals) == (["Bo"], [])


def test_a_bad_row_or_a_dry_run_saves_no_totals(crew):
    sheet = "Player,Wins,Losses\nGus,1,2\nAsh,1000001,0"
    assert "at most 1,000,000" in send(crew, sheet).json()["file"][0]
    assert send(crew, sheet, dry_run=True, skip_bad_rows=True).json()["carried"] == 1
    assert (carried(crew), roster_of(crew.league).named("Gus")) == ({}, None)
    send(crew, sheet, skip_bad_rows=True)
    assert carried(crew) == {"Gus": (1, 2)}


def test_names_are_matched_as_for_games(crew):
    sheet = "Player,Wins,Losses\nÈve,1,2\nBobby,3,4"
    assert list(send(crew, sheet).json()) == ["name:ève"]
    both = {"name:ève": crew.id("Bo"), "name:bobby": crew.id("Bo")}
    assert "same player" in send(crew, sheet, **both).json()["file"][0]
    send(crew, sheet, **both | {"name:ève": crew.id("Eve")})
    assert carried(crew) == {"Bo": (3, 4), "Eve": (1, 2)}


def test_the_page_previews_carries_and_lists_totals(crew, owner):
    send(crew, "Player,Wins,Losses\nAsh,1,2\nBo,8,2\nCy,4,4")
    preview = owner.post(crew.page("import/"), {"file": attached(TALLY, "board.csv")}).url
    page = squeezed(owner.get(preview)).replace("> ", ">").replace(" <", "<")
    assert "<td>1–2</td><td><b>7–5</b></td>" in page
    assert "<td>8–2</td><td>The same</td>" in page
    for _ in range(2):
        done = owner.post(preview, {"action": "import"}, follow=True).text
    assert ("Totals carried over" in done, crew.page("whiteboard/") in done) == (True, True)
    assert carried(crew) == {"Ash": (7, 5), "Bo": (8, 2), "Cy": (4, 4), "Di": (3, 3)}
    assert "Totals of 2 players" in owner.get(crew.page("import/")).text
    batch = crew.league.imports.get(file_name="board.csv")
    assert crew.api.post(crew.route(f"imports/{batch.pk}/undo/")).status_code == 409


def test_the_command_carries_totals(crew, capsys):
    call_command("import_games", crew.slug, SAMPLES / "tally-only.csv")
    assert capsys.readouterr().out == "Carried over totals: 3, already there 0, skipped 0.\n"
    assert (carried(crew)["Ash"], Game.objects.count()) == ((7, 5), 0)
    assert crew.league.imports.get().file_name == "tally-only.csv"


def test_undoing_games_archives_nobody_who_carries_totals(crew):
    batch = send(crew, "date,1st,2nd\n2026-03-02,Gus,Hal").json()["id"]
    send(crew, "Player,Wins,Losses\nGus,1,2")
    crew.api.post(crew.route(f"imports/{batch}/undo/"))
    assert [p.name for p in roster_of(crew.league).players if p.archived] == ["Hal"]
