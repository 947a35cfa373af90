"""Which weeks keep their crown rule when an import is undone."""

from datetime import datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from games.book.corrections import correct_game, void_game
from standings.manage.imports.services import undo_import
from tests.crew import Crew
from tests.games.imports.files import send

pytestmark = pytest.mark.usefixtures("clock")
SHEET = b"date,players,loser\n2026-02-25,Ash; Bo,Bo\n2026-03-04,Ash; Bo,Ash\n"
WEEKS = ["2026-02-23", "2026-03-02"]


def import_then_undo(crew, between=lambda: None):
    assert send(crew, SHEET).status_code == 200
    between()
    crew.api.patch(crew.route(), {"crown_rule": "most_losses"})
    undo_import(crew.league, crew.league.imports.latest("pk").pk)


def rules_after_importing_again(crew):
    send(crew, SHEET)
    return [crew.get("standings/", date=week)["crown_rule"] for week in WEEKS]


@pytest.mark.parametrize("large", [False, True])
def test_a_week_that_only_the_import_filled_keeps_no_rule(crew, monkeypatch, large):
    if large:
        monkeypatch.setattr("standings.manage.imports.tallies._LARGE_EDIT", 0)
    crew.play("Cy Di", loser="Cy", at="2026-03-03T20:00Z")
    import_then_undo(crew)
    assert rules_after_importing_again(crew) == ["most_losses", "loss_rate"]


def test_nor_does_one_whose_imported_game_was_voided(crew):
    import_then_undo(crew, lambda: void_game(crew.league, crew.league.games.first().uuid))
    assert rules_after_importing_again(crew) == ["most_losses", "most_losses"]


def test_a_week_whose_own_game_was_voided_or_moved_keeps_its_rule(crew):
    voided = crew.play("Cy Di", loser="Cy", at="2026-02-24T20:00Z")
    moved = crew.play("Cy Di", loser="Cy", at="2026-03-03T20:00Z")
    void_game(crew.league, voided.uuid)
    correct_game(crew.league, moved.uuid, 1, {"played_at": moved.logged_at}, None)
    import_then_undo(crew)
    assert rules_after_importing_again(crew) == ["loss_rate", "loss_rate"]


def play_on_time(clock, at):
    clock.move_to(datetime.fromisoformat(at))
    crew = Crew()
    game = crew.play("Cy Di", loser="Cy")
    clock.move_to(datetime.fromisoformat("2026-03-11T12:00Z"))
    return crew, game


def test_so_does_one_whose_game_was_moved_without_moving_its_crown(db, clock):
    crew, moved = play_on_time(clock, "2026-03-03T20:00Z")
    crew.api.put(crew.route("crowns/2026-03-02/"), {"player": crew.id("Eve"), "reason": "Away"})
    correct_game(crew.league, moved.uuid, 1, {"played_at": timezone.now()}, None)
    import_then_undo(crew)
    assert rules_after_importing_again(crew) == ["most_losses", "loss_rate"]


def test_a_week_that_the_import_never_filled_keeps_the_rule_that_a_recut_gave_it(db, clock):
    crew, _ = play_on_time(clock, "2026-01-11T20:00Z")
    crew.api.patch(crew.route(), {"week_starts_on": "sunday"})
    import_then_undo(crew)
    crew.play("Cy Di", loser="Cy", at="2026-01-06T20:00Z")
    assert crew.get("standings/", date="2026-01-06")["crown_rule"] == "loss_rate"


def test_the_upgrade_clears_rules_that_earlier_undoings_left(crew, monkeypatch):
    crew.play("Cy Di", loser="Cy", at="2026-03-03T20:00Z")
    monkeypatch.setattr("standings.manage.imports.services.drop_kept_rules", lambda *_: None)
    import_then_undo(crew)
    migration = import_module("standings.migrations.0004_rules_of_undone_imports")
    migration._drop_kept_rules(apps, None)
    assert rules_after_importing_again(crew) == ["most_losses", "loss_rate"]
