import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from games.imports.readers.results import Unreadable
from tests.chromium import faults_of
from tests.crew import Crew
from tests.games.imports.files import asked, attached, read, send

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


def sheet(name, games=1):
    return "date,players,loser\n" + f"2026-03-02,Ash/{name},{name}\n" * games


def losers(reading):
    return [game.loser for game in reading.games]


CZECH = sheet("Dvořák").encode("cp1250")


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Bo", "Zoë", "Борис", "さくら", "👩🏽‍🚒 Di"])
def test_unicode_is_read_without_a_word(encoding, name):
    reading = read(sheet(name).encode(encoding))
    assert (losers(reading), reading.notices) == ([name], [])


@pytest.mark.parametrize("encoding", UNICODE)
def test_two_files_may_be_joined(encoding):
    assert losers(read(sheet("Zoë").encode(encoding) * 2)) == ["Zoë", "Zoë"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_padding_at_the_end_is_ignored(encoding):
    for padding in ("\x1a", "\0" * 512):
        assert losers(read((sheet("Zoë") + padding).encode(encoding), ["Zoë"])) == ["Zoë"]


@pytest.mark.parametrize("answers", [{}, {"encoding": "cp1250"}])
@pytest.mark.parametrize("end", ["", "\x1a", "\0" * 512], ids=["plain", "Ctrl-Z", "NULs"])
def test_a_file_with_no_accents_gets_no_notice(answers, end):
    reading = read(sheet("Bo") + end, **answers)
    assert (losers(reading), reading.notices) == (["Bo"], [])


def test_the_only_accent_may_be_at_the_end_of_a_long_file():
    rows = f"2026-03-02,Ash/Bo,Bo,{'x' * 400}\n" * 1000
    content = f"date,players,loser,note\n{rows}2026-03-03,Bo/Zoë,Zoë\n".encode("cp1252")
    assert asked(read(content)) == ["encoding"]
    assert losers(read(content, ["Zoë"]))[-1] == "Zoë"


def test_a_byte_order_mark_does_not_spoil_the_header_of_a_mixed_file():
    content = sheet("Bo").encode("utf-8-sig") + sheet("Zoë").encode("cp1252")
    assert losers(read(content, encoding="cp1252")) == ["Bo", "Zoë"]


@pytest.mark.parametrize("answers", [{}, {"encoding": "cp1252"}, {"encoding": "utf-8"}])
def test_bytes_that_an_encoding_lacks_are_asked_about_and_never_replaced(answers):
    content = sheet("Šťastný").encode("cp1250")
    reading = read(content, **answers)
    (question,) = reading.open_questions
    assert (reading.games, "cp1252" in question.options) == ([], False)
    assert question.options["cp1250"] == "“Šťastný”, Central European"
    assert losers(read(content, encoding="cp1250")) == ["Šťastný"]


def test_an_unknown_encoding_is_asked_about():
    assert asked(read(CZECH, encoding="rot13")) == ["encoding"]


def test_utf_8_cut_inside_a_letter_is_not_read_unasked():
    assert asked(read(sheet("Zoë").encode()[:-2], ["Zoë"])) == ["encoding"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1251", "Борис"), ("mac_roman", "Zoë"), ("cp932", "竹内さくら"), ("cp950", "陳小明")],
)
def test_the_likeliest_code_page_comes_first_and_a_players_name_settles_it(encoding, name):
    content = sheet(name).encode(encoding)
    (question,) = read(content).questions
    likeliest, label = question.choices[0]
    assert (likeliest, name in label, question.answer) == (encoding, True, None)
    assert losers(read(content, encoding=encoding)) == losers(read(content, [name])) == [name]


@pytest.mark.parametrize(
    ("text", "players"),
    [
        pytest.param(sheet("Zoë"), ["Zoe"], id="spelled another way"),
        pytest.param(sheet("Zoë", 600) + sheet("Łucja"), ["Zoë"], id="a new name far down"),
        pytest.param(sheet("Łucja"), ["Łucja", "£ucja"], id="either of two players"),
        pytest.param("date,1st,2nd,note\n2026-03-02,Ash,Bo,for Zoë", ["Zoë"], id="only in a note"),
        pytest.param("Player,Wins,Losses\nZoë,1,2\nRené,2,1", ["Zoë"], id="totals"),
    ],
)
def test_the_leagues_players_do_not_always_settle_it(text, players):
    reading = read(text.encode("cp1250"), players)
    assert (asked(reading), reading.games, reading.totals) == (["encoding"], [], [])


def test_a_note_beside_known_names_needs_no_question():
    content = "date,1st,2nd,note\n2026-03-02,Ash,zoë,£5 at the café".encode("cp1252")
    assert [game.note for game in read(content, ["Zoë"]).games] == ["£5 at the café"]


def test_the_encoding_is_asked_about_after_the_dates_if_a_name_turns_out_to_be_new(crew, owner):
    send(crew, sheet("Zoë"))
    content = "date,1st,2nd\n03/04/2025,Zoë,René".encode("cp1252")
    preview = owner.post(crew.page("import/"), {"file": attached(content)}).url
    assert "“René, Zoë”" in owner.post(preview, {"answer:date_order": "dmy"}, follow=True).text
    assert "3 April 2025" in owner.post(preview, {"answer:encoding": "cp1252"}, follow=True).text


def test_the_answer_overrules_the_detection():
    assert losers(read(CZECH, encoding="cp1250")) == ["Dvořák"]
    for unicode in ("utf-8", "utf-16"):  # a script may send a code page with every file
        assert losers(read(sheet("Zoë").encode(unicode), encoding="cp1252")) == ["Zoë"]
    content = f"記録\n{sheet('山田太郎', 300)}".encode(
        "utf-16-le"
    )  # with no mark, and no Latin start
    with pytest.raises(Unreadable, match="not text"):
        read(content)
    assert losers(read(content, encoding="utf-16-le")) == ["山田太郎"] * 300


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"])
def test_a_picture_is_refused(kind):
    Image.new("RGB", (40, 40), "red").save(picture := io.BytesIO(), kind)
    with pytest.raises(Unreadable, match=r"a picture|not text"):
        read(picture.getvalue())


def test_the_names_shown_are_those_that_tell_the_encodings_apart():
    text = "date,players,loser,note\n2026-03-02,José/René/Chloé/Dvořák,José,večeře\n"
    (question,) = read(text.encode("cp1250")).questions
    assert question.options["cp1250"] == "“Dvořák, José, René”, Central European"


@pytest.mark.browser
def test_an_owner_picks_the_spelling_that_is_right(phone):
    crew = Crew()
    page = phone(crew)
    page.goto(crew.page("import/"))
    file = {"name": "games.csv", "mimeType": "text/csv", "buffer": CZECH}
    page.get_by_label("Your file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("heading", name="One question first")).to_be_visible()
    assert faults_of(page) == []

    choice = page.get_by_role("button", name="“Dvořák”, Central European")
    expect(choice).to_be_in_viewport()
    choice.click()
    expect(page.get_by_text("The text was read as Central European.")).to_be_visible()
    page.get_by_role("button", name="Import 1 game").click()
    expect(page.get_by_role("heading", name="Games added")).to_be_visible()
    assert crew.kings() == {"2026-03-02": "Dvořák"}
