import pytest

from games.imports import cleanup, services
from games.imports.cleanup import clear_abandoned_imports
from games.imports.models import Status
from games.models import Game, Seat
from spoofleague.leagues.roster import roster_of
from spoofleague.web.refusals import Conflict
from standings.manage.forget.services import forget_player
from standings.manage.imports.services import import_games
from standings.manage.league_settings import update_league
from standings.manage.merge.services import merge_players
from standings.tasks import start_imports
from tests.crew import Crew
from tests.games.imports.files import THEIR_RECORDS, counts, sample, send
from tests.spoofleague.announcements.receivers import finish_background

FIVE = sample("players-and-loser.csv").replace(b"03-1", b"02-1")


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(services, "GAMES_A_BATCH", 2)
    monkeypatch.setattr(cleanup, "GAMES_A_DELETE", 2)


def import_while(crew, meanwhile):
    """Import the five games, and do something between the first batch and the second."""
    return import_games(crew.league, FIVE, {}, progress=lambda done, _: done == 2 and meanwhile())


def undo(crew, report):
    return crew.api.post(crew.route(f"imports/{report['id']}/undo/"))


def test_nobody_sees_half_an_import_and_others_can_log_meanwhile(crew):
    def meanwhile():
        crew.play("Cy Eve", loser="Cy")
        assert len(crew.get("games/", voided=True)["results"]) == 1
        assert (set(crew.records(period="all")), crew.kings()) == ({"Cy", "Eve"}, {})
        assert send(crew, FIVE).status_code == 409

    import_while(crew, meanwhile)
    assert crew.records(period="all") == THEIR_RECORDS | {"Cy": (1, 1), "Eve": (1, 0)}


def test_an_interrupted_import_leaves_no_game_and_can_be_run_again(crew):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_while(crew, interrupt)
    assert (Game.objects.count(), Seat.objects.count()) == (0, 0)
    assert roster_of(crew.league).named("Zoë").archived
    assert counts(send(crew, FIVE)) == (5, 0, 0)
    assert not roster_of(crew.league).named("Zoë").archived


@pytest.mark.parametrize(
    "change",
    [
        lambda crew: merge_players(crew.league, crew.id("Ash"), crew.id("Flo")),
        lambda crew: forget_player(crew.league, crew.id("Ash")),
        lambda crew: update_league(crew.league, {"time_zone": "Asia/Tokyo"}, crew.owner),
    ],
    ids=["merge", "forget", "new time zone"],
)
def test_an_import_stops_if_the_league_changes_under_it(crew, change):
    with pytest.raises(Conflict, match=r"[Nn]othing was saved"):
        import_while(crew, lambda: change(crew))
    assert Game.objects.count() == 0


@pytest.mark.parametrize("is_swept", [True, False])
def test_an_import_whose_process_died_is_cleared_by_the_sweep_or_the_next_import(
    clock, crew, monkeypatch, is_swept
):
    with monkeypatch.context() as killed:
        killed.setattr("standings.manage.imports.services.stop_import", lambda batch: None)
        with pytest.raises(ZeroDivisionError):
            import_while(crew, lambda: 1 / 0)
    clear_abandoned_imports()
    assert Game.objects.count() == 2
    clock.shift(6 * 60)
    if is_swept:
        clear_abandoned_imports()
        assert Game.objects.count() == 0
    assert counts(send(crew, FIVE)) == (5, 0, 0)
    assert crew.records(period="all") == THEIR_RECORDS


def test_the_scheduler_clears_up_after_an_undo_that_was_killed(
    clock, transactional_db, crew, monkeypatch
):
    report = send(crew, FIVE).json()
    monkeypatch.setattr("standings.manage.imports.services.remove_hidden_games", lambda _: None)
    clock.shift(3600)
    undo(crew, report)
    for seconds, left in [(0, 5), (61, 0)]:
        clock.shift(seconds)
        start_imports()
        finish_background()
        assert Game.objects.count() == left


def test_undoing_takes_back_the_whole_import_and_only_that(crew):
    crew.play("Ash Cy", loser="Cy", at="2026-03-03T20:00")
    before = crew.records(period="all"), crew.kings()
    report = send(crew, FIVE).json()
    first, second = Game.objects.filter(imported=True)[:2]
    crew.api.delete(crew.route(f"games/{first.uuid}/"))
    correction = {"revision": 1, "loser": crew.id("Ash")}
    assert crew.api.patch(crew.route(f"games/{second.uuid}/"), correction, format="json").data

    assert undo(crew, report).json()["undone"]
    assert undo(crew, report).status_code == 200
    assert (crew.records(period="all"), crew.kings()) == before
    assert Game.objects.count() == 1
    assert [p.name for p in roster_of(crew.league).players if p.archived] == ["Zoë"]
    assert [batch["undone"] for batch in crew.get("imports/")["results"]] == [True]
    assert counts(send(crew, FIVE)) == (5, 0, 0)


def test_a_newcomer_who_has_played_since_stays_after_an_undo(crew):
    report = send(crew, FIVE).json()
    crew.play("Zoë Cy", loser="Cy")
    undo(crew, report)
    assert not roster_of(crew.league).named("Zoë").archived


def test_an_import_is_undone_only_by_an_owner_of_its_league(crew):
    report = send(crew, FIVE).json()
    assert undo(Crew("Others"), report).status_code == 404
    route = crew.route(f"imports/{report['id']}/undo/")
    assert crew.api_as(crew.member).post(route).status_code == 403
    assert crew.league.imports.get().status == Status.DONE


def test_an_imported_game_is_stored_as_a_logged_one_is(crew):
    logged = crew.play("Ash Bo Cy", winner="Bo", at="2026-03-02T20:00", stake="tea", note="é\nx")
    others = Crew()
    send(others, 'date,players,winner,stake,note\n2026-03-02 20:00,Ash/Bo/Cy,Bo,tea,"é\nx"')
    imported = others.league.games.get()
    players = {"lineup": others.ids("Ash Bo Cy"), "decided": others.id("Bo")}
    assert imported.snapshot() == logged.snapshot() | players
    seats = dict(imported.seats.values_list("player__name", "lost"))
    assert seats == {"Ash": True, "Bo": False, "Cy": True}


def test_a_merge_that_hidden_games_forbid_blames_the_import_and_names_no_game(crew):
    def merge(*_):
        with pytest.raises(Conflict, match="import") as refusal:
            merge_players(crew.league, crew.id("Ash"), crew.id("Bo"))
        refusals.append(refusal.value)

    refusals = []
    import_games(crew.league, b"date,players,loser\n2026-03-02,Ash;Bo,Bo", {}, progress=merge)
    assert [type(refusal) for refusal in refusals] == [Conflict]


def test_an_import_that_was_kept_waiting_for_half_a_minute_is_not_cleared_away(clock, crew):
    def wait_for_the_lock():
        clock.shift(30)
        clear_abandoned_imports()

    import_while(crew, wait_for_the_lock)
    assert crew.records(period="all") == THEIR_RECORDS
