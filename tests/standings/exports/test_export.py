import csv
import io
from datetime import UTC, date, datetime, timedelta
from itertools import cycle
from random import Random

import openpyxl
import pytest

from games.book.corrections import void_game
from games.book.queries import live_games
from spoofleague.leagues.roster import roster_of
from standings.exports import workbook
from tests.crew import Crew
from tests.games.imports.files import counts, send
from tests.markup import words

NAMES = [
    *("Ash", "Bo", "Ash, Bo", "Zoe", "Zoë", "AC/DC", "Tom and Jerry", "a;b|c & d", '"Ace"', "N/A"),
    *('Jo "Fist" Lee', "=1+1", "-", "'@home", "007", "W", "李雷", "Loser", "2026-03-02"),
    *("<r>R&B</r>", "_x0041_"),  # a workbook's own notation, which sets two floors of requirements
]
PIECES = [*"=+-@'\",;|\t\n é😀", "sep=", "1st", "date,players,loser", "_x0041_", "2026-01-01", "x"]
# Three weeks around a night on which Chicago's clocks go back, and two games a microsecond apart.
MOMENTS = [
    datetime(2025, 11, 2, 6, tzinfo=UTC) + timedelta(days, 60 * minutes, micro)
    for days, minutes, micro in [
        *((0, 90, 0), (0, 30, 1), (0, 30, 0), (-7, 0, 0)),
        *((0, 0, 2), (0, 18 * 60, 0), (1, 0, 0), (8, 30, 0)),
    ]
]
SETTINGS = ("time_zone", "week_starts_on", "week_start_hour", "crown_rule")


def exported(crew, extension):
    reply = crew.api.get(crew.route(f"export.{extension}"))
    assert (reply.status_code, reply.streaming) == (200, True)
    return b"".join(reply.streaming_content)


def everything(crew):
    """The games, the tables and the crowns, with names in place of ids."""
    names = roster_of(crew.league).names
    games = [
        (g.played_at, g.kind, [names[p] for p in g.lineup], names[g.decided], g.stake, g.note)
        for g in live_games(crew.league).order_by("played_at", "pk")
    ]
    amounts = sorted(live_games(crew.league).values_list("uuid", "amount_cents"))
    crowns = crew.get("crowns/")["results"]
    periods = [{"period": "all"}, *({"date": crown["week"]} for crown in crowns)]
    rows = [row for period in periods for row in crew.get("standings/", **period)["rows"]]
    return games, amounts, [row | {"player": row["player"]["name"]} for row in rows + crowns]


@pytest.mark.parametrize(
    ("players", "games", "rules"),
    [
        (NAMES[0::3], 8, ("America/Chicago", "sunday", 0, "loss_rate")),
        (NAMES[1::3], 8, ("Asia/Kathmandu", "monday", 6, "over_par")),
        (NAMES[2::3], 8, ("America/Chicago", "saturday", 18, "most_losses")),
        (["Loser", "2026-03-02"], 1, ("UTC", "monday", 0, "loss_rate")),
    ],
)
def test_export_then_import_changes_no_game_no_table_and_no_crown(db, players, games, rules):
    league_settings, dice = dict(zip(SETTINGS, rules, strict=True)), Random(str(players))
    crew, starts = Crew(players=players, **league_settings), cycle(dice.sample(PIECES, len(PIECES)))
    for moment in MOMENTS[:games]:
        table = dice.sample(players, dice.randint(2, len(players)))
        stake, note = (next(starts) + "".join(dice.sample(PIECES, size)) for size in (0, 4))
        crew.play(
            table,
            at=moment,
            stake=dice.choice([stake, stake, ""]),
            note=note,
            amount_cents=dice.choice([None, 5, 250, 99_999_999]),
            **{dice.choice(["loser", "winner"]): dice.choice(table)},
        )
    original = everything(crew)
    for extension in ("csv", "xlsx"):
        content, other = exported(crew, extension), Crew(players=players, **league_settings)
        assert counts(send(other, content)) == (len(original[0]), 0, 0)
        assert everything(other) == original
        assert counts(send(crew, content)) == (0, len(original[0]), 0)


def test_awkward_names_also_reach_a_league_that_has_no_players_yet(db):
    crew = Crew(players=NAMES)
    for name in NAMES:
        crew.play(NAMES, loser=name, at="2026-03-02T20:00")
    original = everything(crew)
    for extension in ("csv", "xlsx"):
        empty = Crew(players=[])
        assert counts(send(empty, exported(crew, extension))) == (len(NAMES), 0, 0)
        assert everything(empty) == original


def test_text_that_starts_like_a_formula_stays_text(db):
    crew = Crew(players=["=Ash", "Bo"])
    crew.play("=Ash Bo", loser="=Ash", at="2026-03-02T20:00", stake="+1", note="@SUM(A1)")
    (row,) = csv.DictReader(io.StringIO(exported(crew, "csv").decode("utf-8-sig")))
    texts = [row[column] for column in ("players", "loser", "stake", "note")]
    assert texts == ["'=Ash, Bo", "'=Ash", "'+1", "'@SUM(A1)"]
    book = openpyxl.load_workbook(io.BytesIO(exported(crew, "xlsx")))
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value == "=Ash"]
    assert [cell.data_type for cell in cells] == ["s"] * 3


def test_the_workbook_has_the_games_that_count_the_table_and_the_kings(crew, monkeypatch):
    monkeypatch.setattr(workbook, "ROWS_A_SHEET", 2)
    for _ in range(3):
        crew.play("Ash Bo", loser="Bo", at="2026-03-02T20:00")
    void_game(crew.league, crew.play("Ash Cy", loser="Cy").uuid)
    book = openpyxl.load_workbook(io.BytesIO(exported(crew, "xlsx")))
    rows = {sheet.title: list(sheet.values)[1:] for sheet in book}
    assert (len(rows["Games"]), len(rows["Games 2"])) == (2, 1)
    assert rows["Table"][1] == (2, "Bo", 3, 0, 3, 0, 1.5, 1.5, None)
    ((week, king, why),) = rows["Kings"]
    assert (week.date(), king) == (date(2026, 3, 2), "Bo")
    assert why == crew.get("crown/")["king"]["reason"]


@pytest.mark.parametrize(("name", "stem"), [('Café "Zoë"/B', "cafe-zoeb"), ("麻雀", "spoof")])
@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_any_league_name_makes_a_valid_file_name(clock, db, name, stem, extension):
    crew = Crew(name)
    reply = crew.client_as(crew.member).get(crew.route(f"export.{extension}"))
    assert reply["Content-Disposition"] == f'attachment; filename="{stem}-2026-03-11.{extension}"'
    assert b"".join(reply.streaming_content)


def test_the_page_promises_the_same_kings_only_from_export_json(crew, owner, member):
    for visitor, told in ((owner, "Take a copy, which is"), (member, "Ask an owner")):
        page = words(visitor.get(crew.page("export/")).text)
        assert told in page
        assert "Only that file brings back the same kings." in page
