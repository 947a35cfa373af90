import pytest
from django.core.management import CommandError, call_command

from games.models import Game
from standings.models import Decision
from tests.games.imports.files import SAMPLES, THEIR_RECORDS


def test_the_command_imports_and_says_what_it_did(crew, capsys):
    path = SAMPLES / "from-excel-europe.csv"
    call_command("import_games", crew.slug, path, "--set", "encoding=cp1252")
    assert capsys.readouterr().out == (
        "The text was read as Western European.\n"
        "New players: Zoë\nImported 5, already there 0, skipped 0.\n"
    )
    assert crew.records(period="all") == THEIR_RECORDS


def test_a_dry_run_shows_the_reading_which_can_be_overruled(crew, capsys):
    path = SAMPLES / "no-header.csv"
    call_command("import_games", crew.slug, path, "--dry-run", "--set", "column_6=note")
    assert "column_6=note" in capsys.readouterr().out
    assert Game.objects.count() == 0


def test_a_long_import_shows_its_progress(crew, tmp_path, capsys, monkeypatch):
    for module in ("games.imports.services", "standings.management.commands.import_games"):
        monkeypatch.setattr(f"{module}.GAMES_A_BATCH", 5)
    (path := tmp_path / "long.csv").write_text("date,1st,2nd\n" + "2026-03-02,Ash,Bo\n" * 6)
    call_command("import_games", crew.slug, path)
    assert "Stored 5 of 6 games" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("ask-ambiguous-dates.csv", "Set date_order to one of: dmy"),
        ("refuse-bad-rows.csv", "--skip-bad-rows"),
        ("more/windows-1250.csv", "Set encoding to one of: cp1250 .“Łucja”, Central European"),
        ("absent.csv", "No such file"),
    ],
)
def test_a_refusal_says_what_to_do(crew, name, advice):
    with pytest.raises(CommandError, match=advice):
        call_command("import_games", crew.slug, SAMPLES / name)


def test_games_imported_into_a_week_that_is_overdue_bring_no_coronation(clock, crew, tmp_path):
    clock.move_to("2026-03-10T12:00Z")
    path = tmp_path / "games.csv"
    path.write_text("date,players,loser\n2026-03-03,Ash/Bo,Bo\n")
    call_command("import_games", crew.slug, path)
    assert list(Decision.objects.values_list("cause", "king")) == [("imported", crew.id("Bo"))]
