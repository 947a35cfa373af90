import pytest

from games.imports.cleanup import drop_old_uploads
from games.imports.models import Upload
from games.models import Game
from standings.manage.forget.services import forget_player
from standings.manage.imports import uploads
from tests.crew import Crew
from tests.games.imports.files import attached, sample, send

FIVE = sample("players-and-loser.csv")
BEFORE_THE_CLOCK = FIVE.replace(b"03-1", b"02-1")


@pytest.fixture
def upload(crew, owner):
    return lambda content: owner.post(crew.page("import/"), {"file": attached(content)}).url


def test_the_preview_shows_the_reading_and_saves_nothing(owner, upload):
    page = owner.get(upload(FIVE)).text
    for words in ("Column C, “loser”", "Mon 2 March 2026, 12:00", "New players", "Import 5 games"):
        assert words in page
    assert Game.objects.count() == 0


def test_importing_drops_the_file_and_a_second_tap_does_nothing(owner, upload):
    preview = upload(FIVE)
    for _ in range(2):
        assert "Games added" in owner.post(preview, {"action": "import"}, follow=True).text
    assert (Game.objects.count(), Upload.objects.count()) == (5, 0)


def test_a_changed_column_is_previewed_before_it_is_imported(owner, upload):
    preview = upload(FIVE)
    page = owner.post(preview, {"action": "import", "answer:column_3": "winner"}, follow=True)
    assert "won the prize" in page.text
    assert Game.objects.count() == 0
    owner.post(preview, {"action": "import"})
    assert set(Game.objects.values_list("kind", flat=True)) == {"prize"}


def test_bad_rows_stop_the_import_until_they_are_skipped(owner, upload):
    preview = upload(sample("refuse-bad-rows.csv"))
    page = owner.post(preview, {"action": "import"}, follow=True).text
    assert "Nothing was saved" in page
    assert all(f"Row {row}<" in page for row in range(3, 8))
    owner.post(preview, {"action": "import", "skip_bad_rows": "on"})
    assert Game.objects.count() == 1


def test_every_bad_row_of_a_long_file_can_be_seen(owner, upload):
    preview = upload("date,players,loser\n" + "2026-03-02,Ash/Bo,<b>Di\n" * 150)
    page = owner.get(preview).text
    assert "Save a list of all 150 rows" in page
    assert "<b>Di" not in page
    assert owner.get(f"{preview}skipped.txt").text.splitlines()[-1].startswith("Row 151: ")


def test_a_file_that_cannot_be_read_says_why_and_is_not_kept(crew, owner, upload):
    page = owner.get(upload(b"%PDF-1.7"))
    assert (page.status_code, "a PDF" in page.text, Upload.objects.count()) == (400, True, 0)
    assert owner.post(crew.page("import/")).status_code == 400
    too_large = {"file": attached(b"x" * (20 * 2**20 + 1))}
    assert owner.post(crew.page("import/"), too_large).status_code == 413


def test_a_file_is_kept_no_longer_than_it_is_needed(clock, crew, owner, upload):
    upload(FIVE)
    owner.post(upload(FIVE), {"action": "discard"})
    assert Upload.objects.count() == 0

    preview = upload(FIVE)
    drop_old_uploads()
    assert Upload.objects.count() == 1
    forget_player(crew.league, crew.id("Ash"))
    assert "no longer kept" in owner.get(preview).text

    upload(FIVE)
    clock.shift(3601)
    drop_old_uploads()
    assert (Upload.objects.count(), crew.league.imports.count()) == (0, 0)


def test_only_the_leagues_owners_reach_its_imports(crew, member, upload):
    preview, others = upload(FIVE), Crew("Others")
    for path in (preview, f"{preview}skipped.txt", f"{preview}undo/"):
        assert member.get(path).status_code == 403
        theirs = path.replace(crew.slug, others.slug)
        assert others.client_as(others.owner).get(theirs).status_code == 404


def test_a_file_that_no_scheduler_took_goes_back_to_its_preview(clock, owner, upload, monkeypatch):
    monkeypatch.setattr(uploads, "SMALL_FILE", 0)
    preview = upload(BEFORE_THE_CLOCK)
    owner.post(preview, {"action": "import"})
    clock.shift(11)
    assert "did not start" in owner.get(preview).text
    assert "An import that stopped" in owner.get(preview.rsplit("/", 2)[0] + "/").text
    assert uploads.queued_uploads() == []
    assert "Import 5 games" in owner.post(preview, {"action": "preview"}, follow=True).text


def test_a_file_that_waits_for_a_busy_scheduler_keeps_its_turn(clock, owner, upload, monkeypatch):
    monkeypatch.setattr(uploads, "SMALL_FILE", 0)
    preview = upload(BEFORE_THE_CLOCK)
    owner.post(preview, {"action": "import"})
    for _ in range(3):
        clock.shift(8)
        [waiting] = uploads.queued_uploads()
    uploads.import_queued(waiting)
    assert "Games added" in owner.get(preview).text


def test_a_file_in_which_every_row_is_bad_is_not_nothing_new(crew, owner, upload):
    content = "date,players,loser\n2026-03-02,Ash/Bo,Di"
    preview = upload(content)
    assert "No row can come in" in owner.get(preview).text
    done = owner.post(preview, {"action": "import", "skip_bad_rows": "on"}, follow=True)
    assert "No row could come in" in done.text
    assert "No row could be read" in send(crew, content).json()["file"][-1]


def test_the_preview_asks_for_the_year(owner, upload):
    preview = upload(sample("dates-without-year.csv"))
    assert "In which year was “18 Dec”" in owner.get(preview).text
    assert "8 January 2026" in owner.post(preview, {"answer:year": "2025"}, follow=True).text


def test_the_owner_can_say_that_a_new_name_is_a_player(crew, owner, upload):
    preview = upload("date,players,loser\n2026-03-02,Ash/Robert,Robert")
    assert "Who is “Robert”?" in owner.get(preview).text
    owner.post(preview, {"action": "preview", "answer:name:robert": crew.id("Bo")})
    owner.post(preview, {"action": "import"})
    assert crew.records(period="all") == {"Ash": (1, 0), "Bo": (1, 1)}


def test_the_list_shows_file_names_as_text_until_their_person_is_forgotten(crew, owner):
    for day, name in enumerate(["<b>log\u202e.csv", "AshSpoof_2026.csv"], 1):
        file = attached(f"date,1st,2nd\n2026-03-0{day},Bo,Di", name)
        owner.post(owner.post(crew.page("import/"), {"file": file}).url, {"action": "import"})
    crew.league.imports.create(status="done", imported=7)  # from before names were kept
    page = owner.get(crew.page("import/")).text
    assert all(words in page for words in ("&lt;b&gt;log.csv", "AshSpoof_2026.csv", "7 games"))
    forget_player(crew.league, crew.id("Ash"))
    names = [batch["file_name"] for batch in crew.get("imports/")["results"]]
    assert names == ["", "", "<b>log.csv"]


@pytest.mark.parametrize(
    ("name", "question", "answers", "losses"),
    [
        ("windows-1251.csv", "“Борис, Даша”", {"encoding": "cp1251"}, {"Борис": 1, "Даша": 1}),
        (
            "form-with-sender.csv",
            "“Name”: what",
            {"column_2": "ignore"},
            {"Ash": 2, "Bo": 1, "Cy": 0},
        ),
        (
            "marks-in-another-language.csv",
            "What does “voitto” under",
            {"mark:voitto": "won", "mark:tappio": "lost"},
            {"Ash": 2, "Bo": 1},
        ),
    ],
)
def test_a_question_holds_up_the_import_until_it_is_answered(
    crew, owner, upload, name, question, answers, losses
):
    preview = upload(sample(f"more/{name}"))
    assert question in owner.post(preview, {"action": "import"}, follow=True).text
    assert Game.objects.count() == 0
    owner.post(preview, {f"answer:{field}": value for field, value in answers.items()})
    owner.post(preview, {"action": "import"})
    assert {name: lost for name, (_, lost) in crew.records(period="all").items()} == losses
