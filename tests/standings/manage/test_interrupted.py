"""Deleting, forgetting and restoring take many steps. Each may be killed between any two."""

from datetime import timedelta
from functools import partial

import pytest
from django.test import Client

from spoofleague.leagues.models import League
from standings.exports.archive import services as restoring
from standings.exports.archive.reader import open_archive
from standings.manage import deletion
from standings.manage.forget import services
from tests.crew import Crew
from tests.database import everything_stored
from tests.threads import before_first_call


class Killed(BaseException):
    pass


def killed(module, name, work):
    def die(*args, **kwargs):
        raise Killed

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, name, die)
        with pytest.raises(Killed):
            work()


@pytest.fixture
def archive(clock, crew):
    crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    archive = open_archive(crew.api.get(crew.route("export.json")).getvalue())
    deletion.delete_league(crew.league, "B Shift")
    return archive


def test_a_deleted_league_is_gone_at_once_and_the_scheduler_removes_its_rows(clock, db, settings):
    settings.RATE_LIMITS = False
    before, crew = everything_stored(), Crew()
    crew.play("Ash Bo", "Bo")
    league = crew.league
    killed(deletion, "_remove_rows", lambda: deletion.delete_league(league, "B Shift"))
    assert crew.api.get(crew.route()).status_code == 401
    for link in (f"/join/{league.invite_code}/", f"/board/{league.board_code}/"):
        assert Client().get(link).status_code == 404
    deletion.discard_abandoned_leagues()
    assert everything_stored() == before


@pytest.mark.parametrize("by_whom", ["the scheduler", "the owner"])
def test_forgetting_is_finished_later(crew, by_whom):
    league, flo = crew.league, crew.id("Flo")
    crew.play("Ash Flo", "Flo", note="Flo again")
    killed(services, "_rewrite", lambda: services.forget_player(league, flo))
    assert "Flo" in str(everything_stored())
    assert crew.api.patch(crew.route(f"players/{flo}/"), {"name": "Fay"}).status_code == 409
    into = {"into": crew.id("Bo")}
    assert crew.api.post(crew.route(f"players/{flo}/merge/"), into).status_code == 409
    if by_whom == "the scheduler":
        services.finish_forgetting()
    else:
        services.forget_player(league, flo)
    assert "Flo" not in str(everything_stored())
    assert crew.get("games/")["results"][0]["note"] == "Former player 1 again"


def test_the_scheduler_keeps_to_the_owners_choices(crew):
    notes = ["Flo stays", "the flo of play", "Flo goes"]
    for note in notes:
        crew.play("Ash Bo", "Bo", note=note)
    forget = crew.route(f"players/{crew.id('Flo')}/forget/")
    ids = {t["before"]: t["id"] for t in crew.api.post(f"{forget}?dry_run=true").json()["texts"]}
    chosen = {"leave": [ids[notes[0]]], "replace": [ids[notes[1]]]}
    killed(services, "_rewrite", lambda: crew.api.post(forget, chosen))
    assert crew.api.get(crew.route("export.json")).status_code == 409
    services.finish_forgetting()
    wanted = ["Flo stays", "the Former player 1 of play", "Former player 1 goes"]
    assert [game.note for game in crew.league.games.order_by("pk")] == wanted
    logged = crew.league.activity.filter(action="logged").order_by("pk")
    assert [entry.after["note"] for entry in logged] == wanted
    assert chosen["leave"][0] not in everything_stored()


def test_a_league_that_is_deleted_meanwhile_holds_up_no_other_forgetting(crew, monkeypatch):
    other = Crew()
    for each in (crew, other):
        each.play("Ash Flo", "Flo", note="Flo again")
        killed(services, "_rewrite", partial(services.forget_player, each.league, each.id("Flo")))
    delete = partial(deletion.delete_league, crew.league, "B Shift")
    before_first_call(monkeypatch, services, "_rewrite", delete)
    services.finish_forgetting()
    assert "Flo" not in str(everything_stored())


@pytest.fixture
def half_restored(archive, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "discard", lambda leagues: None)  # a kill leaves no time for it
        killed(restoring, "rebuild_standings", lambda: restoring.restore_league(archive))
    return League.hidden_too.get()


def test_a_killed_restore_is_unseen_and_the_next_keeps_the_address_and_ids(archive, half_restored):
    assert not League.objects.exists()
    restored = restoring.restore_league(archive)
    assert (restored.league.slug, restored.renumbered) == (archive.league.slug, False)
    assert League.hidden_too.get().games.count() == 1


def test_a_killed_restore_is_cleared_after_a_day(clock, half_restored):
    deletion.discard_abandoned_leagues()
    assert half_restored.games.exists()
    clock.shift(timedelta(hours=25))
    deletion.discard_abandoned_leagues()
    assert not League.hidden_too.exists()
