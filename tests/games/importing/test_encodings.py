import io

import pytest
from django.core.management import call_command
from PIL import Image
from playwright.sync_api import expect

from games.importing.readers.decoding import LEGACY, spellings
from games.importing.readers.reading import Unreadable
from tests.chromium import faults_of
from tests.crew import Crew
from tests.games.importing.files import asked, attached, read, send

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
WESTERN = "The file is not Unicode, and was read as Western European (encoding=cp1252)."


def sheet(name, games=1):
    return "date,players,loser\n" + f"2026-03-02,Ash/{name},{name}\n" * games


def losers(reading):
    return [game.loser for game in reading.games]


CZECH = sheet("Dvořák").encode("cp1250")


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Bo", "Zoë", "Борис", "さくら", "👩🏽‍🚒 Di"])
@pytest.mark.parametrize("games", [1, 300])
def test_unicode_is_read_without_a_word(encoding, name, games):
    reading = read(sheet(name, games).encode(encoding))
    assert (losers(reading), reading.notices) == ([name] * games, [])


@pytest.mark.parametrize("encoding", UNICODE)
def test_two_files_may_be_joined(encoding):
    assert losers(read(sheet("Zoë").encode(encoding) * 2)) == ["Zoë", "Zoë"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_padding_at_the_end_is_ignored(encoding):
    for padding in ("\x1a", "\0" * 512):
        assert losers(read((sheet("Zoë") + padding).encode(encoding))) == ["Zoë"]


@pytest.mark.parametrize("answers", [{}, {"encoding": "cp1250"}])
@pytest.mark.parametrize("end", ["", "\x1a", "\0" * 512], ids=["plain", "Ctrl-Z", "NULs"])
def test_a_file_with_no_accents_gets_no_notice(answers, end):
    reading = read(sheet("Bo") + end, **answers)
    assert (losers(reading), reading.notices) == (["Bo"], [])


def test_the_only_accent_may_be_at_the_end_of_a_long_file():
    rows = f"2026-03-02,Ash/Bo,Bo,{'x' * 400}\n" * 1000
    reading = read(f"date,players,loser,note\n{rows}2026-03-03,Bo/Zoë,Zoë\n".encode("cp1252"))
    assert losers(reading)[-1] == "Zoë"
    assert reading.notices[0].startswith(WESTERN)


def test_a_byte_order_mark_does_not_spoil_the_header_of_a_mixed_file():
    content = sheet("Bo").encode("utf-8-sig") + sheet("Zoë").encode("cp1252")
    assert losers(read(content)) == ["Bo", "Zoë"]


@pytest.mark.parametrize("answers", [{}, {"encoding": "cp1252"}, {"encoding": "utf-8"}])
def test_bytes_that_an_encoding_lacks_are_asked_about_and_never_replaced(answers):
    content = sheet("Šťastný").encode("cp1250")
    reading = read(content, **answers)
    (question,) = reading.open_questions
    assert (reading.games, "cp1252" in question.options) == ([], False)
    assert question.options["cp1250"] == "Central European: “Šťastný”"
    assert losers(read(content, encoding="cp1250")) == ["Šťastný"]


def test_an_unknown_encoding_is_asked_about():
    assert asked(read(CZECH, encoding="rot13")) == ["encoding"]


def test_utf_8_cut_inside_a_letter_is_called_damaged():
    (question,) = read(sheet("Zoë").encode()[:-2]).open_questions
    assert question.text.startswith("The file is damaged, or is not UTF-8 text.")


def test_the_answer_overrules_the_detection():
    assert losers(read(sheet("Dvořák").encode("cp1250"), encoding="cp1250")) == ["Dvořák"]
    for unicode in ("utf-8", "utf-16"):  # a script may send a code page with every file
        assert losers(read(sheet("Zoë").encode(unicode), encoding="cp1252")) == ["Zoë"]
    content = sheet("山田太郎", 300).encode("utf-16-le")  # which is also valid UTF-8
    with pytest.raises(Unreadable, match="in UTF-16"):
        read(content)
    assert losers(read(content, encoding="utf-16-le")) == ["山田太郎"] * 300


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"])
def test_a_picture_is_refused(kind):
    Image.new("RGB", (40, 40), "red").save(picture := io.BytesIO(), kind)
    with pytest.raises(Unreadable, match=r"a picture|not text"):
        read(picture.getvalue())


def test_the_names_shown_are_those_that_tell_the_encodings_apart():
    text = "date,players,loser,note\n2026-03-02,José/René/Chloé/Dvořák,José,večeře\n"
    reading = read(text.encode("cp1250"))
    assert spellings(reading, LEGACY, "cp1252")["cp1250"] == "Dvořák, José, René"


def test_the_api_gives_the_notice_and_takes_the_answer(crew):
    assert send(crew, CZECH, dry_run=True).json()["notices"][0].startswith(WESTERN)
    report = send(crew, CZECH, encoding="cp1250").json()
    assert report["new_players"] == ["Dvořák"]
    assert "read as Central European" in report["notices"][0]


def test_the_command_gives_the_notice_and_takes_the_answer(crew, tmp_path):
    (path := tmp_path / "games.csv").write_bytes(CZECH)
    call_command("import_games", crew.slug, path, "--dry-run", stdout=(said := io.StringIO()))
    assert WESTERN in said.getvalue()
    call_command("import_games", crew.slug, path, "--set=encoding=cp1250", stdout=said)
    assert "New players: Dvořák" in said.getvalue()


def test_the_preview_asks_when_the_file_cannot_be_western(crew, owner):
    file = attached(sheet("Šťastný").encode("cp1250"))
    page = owner.post(crew.page("import/"), {"file": file}, follow=True).text
    assert "One question first" in page
    assert "<bdi>Šťastný</bdi>" in page


@pytest.mark.browser
def test_an_owner_picks_the_spelling_that_is_right(phone):
    crew = Crew()
    page = phone(crew)
    page.goto(crew.page("import/"))
    file = {"name": "games.csv", "mimeType": "text/csv", "buffer": CZECH}
    page.get_by_label("Your file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text(WESTERN)).to_be_visible()
    assert faults_of(page) == []

    choice = page.get_by_role("button", name="Dvořák Central European")
    expect(choice).to_be_in_viewport()
    choice.click()
    expect(choice).to_have_attribute("aria-current", "true")
    page.get_by_role("button", name="Import 1 game").click()
    expect(page.get_by_role("heading", name="Games added")).to_be_visible()
    assert crew.kings() == {"2026-03-02": "Dvořák"}
