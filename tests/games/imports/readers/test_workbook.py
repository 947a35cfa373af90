import io
import zipfile
from datetime import date, datetime, time

import pytest
import xlsxwriter

from games.imports.readers import workbook as reader
from games.imports.readers.results import TooLarge, Unreadable
from tests.games.imports.files import FIVE_GAMES, asked, read, results, workbook

HEADER = ["Date", "Players", "Loser"]
GAMES = [[date.fromisoformat(d), names.replace(" ", ", "), loser] for d, names, loser in FIVE_GAMES]


def test_a_workbook_keeps_its_row_numbers_and_column_letters():
    reading = read(workbook([[], [None, "Spoof"], *([None, *row] for row in [HEADER, *GAMES])]))
    assert results(reading) == FIVE_GAMES
    assert reading.games[0].row == 4
    assert reading.questions[0].text == "Column B, “Date”"


def test_a_date_cell_has_a_time_only_if_one_was_entered():
    rows = [
        [datetime.fromisoformat("2026-03-02T00:00"), "A/B", "A"],
        [datetime.fromisoformat("2026-03-02T21:30"), "A/B", "A"],
        [46083, "A/B", "A", time(5, 15)],
    ]
    whens = [game.when.isoformat() for game in read(workbook([[*HEADER, "Time"], *rows])).games]
    assert whens == ["2026-03-02", "2026-03-02T21:30:00", "2026-03-02T05:15:00"]


def test_the_one_sheet_of_games_is_found_among_others():
    content = workbook([["Player", "Won", "Lost"], ["Ash", 2, 2]], Log=[HEADER, *GAMES], Blank=[])
    assert results(read(content)) == FIVE_GAMES


def test_several_sheets_of_games_are_asked_about():
    content = workbook([HEADER, *GAMES[:2]], Later=[HEADER, *GAMES[2:]])
    assert asked(read(content)) == ["sheet"]
    assert results(read(content, sheet="Later")) == FIVE_GAMES[2:]


def test_one_far_away_cell_is_refused_before_a_grid_is_laid_out():
    content = workbook([HEADER, *GAMES], lambda book: book.active.cell(1_048_576, 16_384, "x"))
    with pytest.raises(TooLarge, match="XFD1048576"):
        read(content)


def test_a_far_away_cell_that_is_only_formatted_does_no_harm():
    def format_corner(book):
        book.active.cell(1_048_576, 16_384).number_format = "0.00"

    assert results(read(workbook([HEADER, *GAMES], format_corner))) == FIVE_GAMES


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(reader, "MAX_UNPACKED", 2**20)
    content = io.BytesIO(workbook([HEADER, *GAMES]))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 2**20)
    with pytest.raises(TooLarge, match="unpacks to more than 1 MB"):
        read(content.getvalue())


def test_one_long_text_in_many_cells_counts_each_time(monkeypatch):
    monkeypatch.setattr(reader, "MAX_TEXT", 50_000)
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        book.add_worksheet().write_column(0, 0, ["x" * 30_000] * 2)
    with pytest.raises(TooLarge, match="too much text"):
        read(content.getvalue())


def test_a_workbook_cut_short_and_another_zip_file_are_told_apart():
    with pytest.raises(Unreadable, match="damaged"):
        read(workbook([HEADER, *GAMES])[:-100])
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("games.csv", "date,players,loser")
    with pytest.raises(Unreadable, match="no xlsx workbook"):
        read(content.getvalue())
