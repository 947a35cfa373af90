import csv
import io

import pytest

from games.imports.readers.results import Unreadable
from tests.games.imports.files import (
    FIVE_GAMES,
    SAME_FIVE_GAMES,
    answers_for,
    asked,
    read,
    reasons,
    results,
    sample,
)

CLEAN = sample("players-and-loser.csv").decode()
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def written(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("name", SAME_FIVE_GAMES)
def test_every_sample_gives_the_same_five_games(name):
    assert results(read(sample(name), **answers_for(name))) == FIVE_GAMES


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("name", ["players-and-loser.csv", "no-header.csv", "row-per-player.csv"])
def test_any_delimiter_will_do(name, delimiter, quoting):
    rows = csv.reader(io.StringIO(sample(name).decode()))
    assert results(read(written(rows, delimiter=delimiter, quoting=quoting))) == FIVE_GAMES


@pytest.mark.parametrize("delimiter", ";~")
def test_a_sep_line_names_the_delimiter_and_counts_as_a_row(delimiter):
    reading = read(f"sep={delimiter}\r\n" + written(ROWS, delimiter=delimiter))
    assert results(reading) == FIVE_GAMES
    assert reading.games[0].row == 3


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("2026-03-02 - Ash, Bo - Bo", "-"),
        ("2026-03-02:Ash/Bo:Bo", ":"),
        ("Date : Players : Loser\n2026-03-02 21:30 : Ash, Bo : Bo", ":"),
        ("Ash~Bo~2 March 2026", "~"),
    ],
)
def test_another_separator_is_named(text, separator):
    assert f"seems to have “{separator}” between its columns" in read(text).missing


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(CLEAN.replace("\n", "\r\n"), id="crlf"),
        pytest.param(CLEAN.replace("\n", "\r"), id="cr"),
        pytest.param(CLEAN.replace("\n", "\r\n", 2).rstrip(), id="mixed, with none at the end"),
        pytest.param("Spoof, B shift\nExported,2026-03-20\n\n" + CLEAN, id="title"),
        pytest.param(CLEAN.replace("\n", "\n,,\n  \n"), id="empty rows"),
        pytest.param(written(["", a, "", b, c, ""] for a, b, c in ROWS), id="empty columns"),
        pytest.param(CLEAN.replace("loser", "loser,note,stake"), id="short rows"),
        pytest.param(written(row[::-1] for row in ROWS), id="columns reversed"),
        pytest.param(CLEAN.upper(), id="capitals"),
        pytest.param(CLEAN.replace(",", " , "), id="spaces"),
        pytest.param(CLEAN.replace("Bo", "\xa0Bo\xa0").replace("te,", "te\xa0,"), id="no-break"),
        pytest.param(CLEAN.replace("ë", "e\u0308", 3), id="accents apart"),
        pytest.param(f"```csv\n{CLEAN}```\n", id="code fence"),
        pytest.param(CLEAN.replace("2026-03-17", "\ufeffdate,players,loser\n2026-03-17"), id="cat"),
        pytest.param(
            "".join(f"| {' | '.join(r)} |\n" for r in [ROWS[0], ["---"] * 3, *ROWS[1:]]),
            id="markdown",
        ),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert results(read(text)) == FIVE_GAMES


@pytest.mark.parametrize(
    "header",
    [
        "When,Who played,Stuckee",
        "played_at,participants,lost_by",
        "Date (yyyy-mm-dd),Names,Who paid?",
        "playDate,Player(s),LOSER:",
        "Datum,Spieler,Verlierer",
        "Evening,Players,Loser",
    ],
)
def test_columns_go_by_the_usual_synonyms(header):
    assert results(read(CLEAN.replace("date,players,loser", header))) == FIVE_GAMES


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    reading = read('Log\n\ndate,players,loser,note\n2026-03-02,A/B,A,"one\r\ntwo"\n\nsoon,A/B,A\n')
    assert [(game.row, game.note) for game in reading.games] == [(4, "one\ntwo")]
    assert list(reasons(reading)) == [6]


@pytest.mark.parametrize("rest", ["2026-03-03,A/B,B\n", '2026-03-03,"A, B",B\n'])
def test_a_stray_quotation_mark_never_swallows_the_games_after_it(rest):
    with pytest.raises(Unreadable, match="Row 2 opens a quotation mark"):
        read('date,players,loser,note\n2026-03-02,A/B,A,"oops\n' + rest)


def test_a_list_of_names_left_unquoted_is_a_bad_row():
    reading = read("date,loser,players\n2026-03-02,Ash,Ash/Bo,Di\n2026-03-03,Di,Ash/Di\n")
    assert asked(reading) == []
    assert "quotation marks" in reasons(reading)[2]
    assert [game.row for game in reading.games] == [3]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"date,players,loser\n", "no games"),
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel"),
        (b"<!doctype html><p>Sign in", "web page"),
        (bytes(range(256)), "not text"),
        (CLEAN.encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_not_a_table_is_refused_by_name(content, message):
    with pytest.raises(Unreadable, match=message):
        read(content)
