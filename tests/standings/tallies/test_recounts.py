"""Large changes, made in short steps while the league goes on playing."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.book.corrections import correct_game, void_game
from spoofleague.leagues.services import remove_member, set_owner
from spoofleague.web.refusals import Conflict
from standings.crowns.overrides import name_king
from standings.manage import league_settings
from standings.manage.imports.services import import_games, undo_import
from standings.manage.league_settings import update_league
from standings.manage.merge.services import merge_players
from standings.tallies import recounts
from standings.tallies.recounts import Recount, rebuild_standings
from tests.standings.derived import assert_equals_a_rebuild, derived
from tests.threads import before_first_call

SHEET = b'date,players,loser\n2026-03-03 10:00,"Ash, Cy",Cy\n2026-02-10 09:00,"Di, Gus",Gus\n'
CHANGES = {
    "a new time zone": lambda crew: update_league(crew.league, {"time_zone": "Pacific/Auckland"}),
    "a merge": lambda crew: merge_players(crew.league, crew.id("Bo"), crew.id("Eve")),
    "a rebuild": lambda crew: rebuild_standings(crew.league),
    "an import": lambda crew: import_games(crew.league, SHEET, {}),
    "an undone import": lambda crew: undo_import(crew.league, crew.league.imports.first().pk),
}
every_change = pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)


@pytest.fixture
def games(clock, transactional_db, crew, monkeypatch):
    monkeypatch.setattr("standings.manage.imports.tallies._LARGE_EDIT", 0)
    import_games(crew.league, b'date,players,loser\n2026-02-24 10:00,"Bo, Di",Di\n', {})
    return [
        crew.play("Ash Bo", "Bo", at="2026-03-01T20:00Z"),
        crew.play("Ash Bo Cy", "Bo", at="2026-03-03T10:00Z", out_order=crew.ids("Cy")),
        crew.play("Cy Eve", "Eve", at="2026-03-03T11:00Z"),
        crew.play("Ash Bo", "Ash", at="2026-02-17T10:00Z"),
    ]


@every_change
def test_what_is_written_while_the_book_is_counted_counts_too(games, crew, monkeypatch, change):
    def meanwhile():
        crew.play("Ash Bo", "Ash", at="2026-03-03T09:00Z")
        crew.play("Bo Di", "Bo", at="2026-01-06T09:00Z")
        void_game(crew.league, games[3].uuid)
        without_bo = {"players": crew.ids("Ash Flo"), "loser": crew.id("Flo")}
        correct_game(crew.league, games[0].uuid, 1, without_bo, None)
        correct_game(crew.league, games[1].uuid, 1, {"loser": crew.id("Ash")}, None)
        name_king(crew.league, games[2].played_at.date(), crew.id("Bo"), "A spoof-off", None)
        update_league(crew.league, {"crown_rule": "over_par"})

    before_first_call(monkeypatch, Recount, "store", meanwhile)
    change(crew)
    assert crew.records(period="all")["Flo"] == (1, 1)
    assert_equals_a_rebuild(crew)


@every_change
def test_a_week_may_end_while_the_book_is_counted(games, crew, clock, monkeypatch, change):
    crew.play("Ash Bo", "Ash")
    before_first_call(monkeypatch, Recount, "store", lambda: clock.shift(timedelta(days=7)))
    change(crew)
    assert crew.kings()["2026-03-09"] == "Ash"
    assert_equals_a_rebuild(crew)


@pytest.mark.parametrize("name", ["a new time zone", "a merge", "a rebuild"])
def test_two_large_changes_at_once_both_hold(games, crew, monkeypatch, name):
    def meanwhile():
        merge_players(crew.league, crew.id("Eve"), crew.id("Flo"))
        update_league(crew.league, {"week_start_hour": 12})

    before_first_call(monkeypatch, Recount, "store", meanwhile)
    CHANGES[name](crew)
    assert crew.league.week_start_hour == 12
    assert crew.records(period="all")["Flo"][0] == (5 if name == "a merge" else 1)
    assert_equals_a_rebuild(crew)


@pytest.mark.parametrize("limit", ["_MOST_GAMES", "_MOST_TALLIES"])
def test_a_book_that_keeps_moving_too_far_is_left_as_it_is(games, crew, monkeypatch, limit):
    store = Recount.store
    monkeypatch.setattr(recounts, limit, 0)
    with monkeypatch.context() as busy:
        busy.setattr(Recount, "store", lambda self: (store(self), crew.play("Ash Bo", "Bo")))
        with pytest.raises(Conflict, match="Nothing was saved"):
            CHANGES["a new time zone"](crew)
    assert crew.league.time_zone == "UTC"
    assert_equals_a_rebuild(crew)


def test_an_undo_during_which_a_game_is_corrected_still_recounts_with_no_lock(
    games, crew, monkeypatch
):
    imported, generation = crew.league.games.get(imported=True), crew.league.tally_generation
    changes = {"loser": crew.id("Bo")}
    before_first_call(
        monkeypatch,
        Recount,
        "store",
        lambda: correct_game(crew.league, imported.uuid, 1, changes, None),
    )
    CHANGES["an undone import"](crew)
    assert crew.league.tally_generation > generation
    assert "Di" not in crew.records(period="all")
    assert_equals_a_rebuild(crew)


def test_an_owner_who_is_removed_while_the_book_is_read_changes_nothing(games, crew, monkeypatch):
    set_owner(crew.member, True)
    before_first_call(monkeypatch, league_settings, "reload", lambda: remove_member(crew.owner))
    assert crew.api.patch(crew.route(), {"week_start_hour": 6}).status_code == 404
    assert crew.league.week_start_hour == 0


def test_a_recount_that_was_killed_is_not_seen_and_the_next_clears_it(games, crew, monkeypatch):
    kept, table, record = (
        derived(crew),
        crew.records(period="all"),
        f"players/{crew.id('Bo')}/record/",
    )
    page = crew.get(record)
    with monkeypatch.context() as killed:
        killed.setattr(Recount, "tidy", lambda self: None)
        killed.setattr(Recount, "switching", None)
        with pytest.raises(TypeError):
            CHANGES["a merge"](crew)
    assert derived(crew) != kept
    assert (crew.records(period="all"), crew.get(record)) == (table, page)
    rebuild_standings(crew.league)
    assert derived(crew) == kept


def test_a_preview_only_reads(games, crew, settings):
    settings.RATE_LIMITS = False
    merge = crew.route(f"players/{crew.id('Bo')}/merge/?dry_run=true")
    with CaptureQueriesContext(connection) as queries:
        zone = crew.api.patch(crew.route("?dry_run=true"), {"time_zone": "Pacific/Auckland"})
        merged = crew.api.post(merge, {"into": crew.id("Eve")})
    assert zone.json()["time_zone"] == "Pacific/Auckland"
    assert merged.json()["crowns_moved"]
    assert (merged.json()["games_moved"], merged.json()["name"]) == (4, "Eve")
    assert [q["sql"] for q in queries if "SELECT" not in q["sql"] and q["sql"] != "COMMIT"] == []
