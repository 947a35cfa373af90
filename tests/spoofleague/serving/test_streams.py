"""Event streams: who hears of a change, and when a stream ends."""

from contextlib import ExitStack

import pytest
from django.db import OperationalError

from benchmarks import services
from benchmarks.drills.visitor import found_league, visit
from benchmarks.services import wait_until
from spoofleague.leagues import keys
from spoofleague.leagues.editions import edition_at
from spoofleague.leagues.services import remove_member, replace_link
from spoofleague.leagues.streams import editions_of
from spoofleague.serving import bridge, watcher
from standings.manage.deletion import delete_league
from tests.crew import Crew
from tests.spoofleague.serving.conftest import children, serve, started
from tests.streams import listening


def cookie_of(crew, member):
    return "=".join(crew.cookie_for(member))


def edition_of(crew):
    return edition_at(crew.league.version)


def board_stream(site, crew):
    return listening(site.port, f"/board/{crew.league.board_code}/events/")


def test_a_game_is_told_to_its_leagues_phones_and_board_and_to_no_other(site, crew):
    other = Crew("Other")
    cookie = cookie_of(crew, crew.member)
    with (
        listening(site.port, crew.page("events/"), cookie) as phone,
        board_stream(site, crew) as board,
        board_stream(site, other) as elsewhere,
    ):
        crew.play("Ash Bo", "Bo")
        assert next(phone) == next(board) == edition_of(crew)
        other.play("Ash Bo", "Bo")
        assert next(elsewhere) == edition_of(other)
    wait_until(lambda: not site.streams, "the streams to be forgotten")


def test_a_quiet_stream_repeats_its_edition(site, crew, monkeypatch):
    monkeypatch.setattr(watcher, "REPEAT_EVERY", 0)
    with board_stream(site, crew) as board:
        assert [next(board), next(board)] == [edition_of(crew)] * 2


def test_a_removed_members_stream_ends_with_no_news_and_the_others_go_on(site, crew):
    cookies = [cookie_of(crew, member) for member in (crew.member, crew.owner)]
    with (
        listening(site.port, crew.page("events/"), cookies[0]) as removed,
        listening(site.port, crew.page("events/"), cookies[1]) as owner,
    ):
        remove_member(crew.member)
        assert list(removed) == ["gone"]
        assert next(owner) == edition_of(crew)
    assert visit(site.port, "GET", crew.page("events/"), cookies[0]).status == 404


def test_a_device_that_was_signed_out_hears_of_no_later_game(site, crew):
    cookie = cookie_of(crew, crew.member)
    with listening(site.port, crew.page("events/"), cookie) as phone:
        keys.devices_of(crew.member).delete()
        crew.play("Ash Bo", "Bo")
        assert list(phone) == ["gone"]


@pytest.mark.parametrize(
    "end",
    [
        lambda league: replace_link(league, "board_code"),
        lambda league: delete_league(league, league.name),
    ],
)
def test_a_boards_stream_ends_with_its_link(site, crew, end):
    with board_stream(site, crew) as board:
        end(crew.league)
        assert list(board) == ["gone"]


def test_streams_hold_no_thread_and_those_past_the_limit_end_after_one_event(
    site, crew, monkeypatch
):
    most = 3 * bridge.READING_THREADS
    monkeypatch.setattr(site.server.watcher, "most_streams", most)
    with ExitStack() as stack:
        boards = [stack.enter_context(board_stream(site, crew)) for _ in range(most + 1)]
        assert list(boards.pop()) == []
        crew.play("Ash Bo", "Bo")
        assert {next(board) for board in boards} == {edition_of(crew)}


def test_past_the_limit_of_connections_a_stream_gives_way_to_a_game(site, crew, monkeypatch):
    cookie = cookie_of(crew, crew.member)
    game = {"players": crew.ids("Ash Bo"), "loser": crew.id("Bo")}
    monkeypatch.setattr(site.server.connections, "open", set())  # without earlier tests' ones
    monkeypatch.setattr(site.server.connections, "limit", 3)
    with ExitStack() as stack:
        oldest, *others = [stack.enter_context(board_stream(site, crew)) for _ in range(3)]
        assert visit(site.port, "POST", crew.route("games/"), cookie, game).status == 201
        assert next(oldest, None) is None
        crew.league.refresh_from_db()
        assert {next(board) for board in others} == {edition_of(crew)}


def test_the_watcher_outlasts_an_absent_database_and_says_so_once(site, crew, monkeypatch, caplog):
    looks = []

    def away(leagues):
        looks.append(leagues)
        raise OperationalError("away")

    with board_stream(site, crew) as board:
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(watcher, "editions_of", away)
            wait_until(lambda: len(looks) > 1, "two looks")
            crew.play("Ash Bo", "Bo")
        assert next(board) == edition_of(crew)
    assert caplog.text.count("The database is unavailable") == 1


def test_one_query_reads_every_watched_league(db, django_assert_num_queries):
    editions = {crew.league.pk: edition_of(crew) for crew in map(Crew, ["One", "Two", "Three"])}
    with django_assert_num_queries(1):
        assert editions_of(set(editions)) == editions


def log_a_game(port, league):
    game = {"players": [-1, -2], "newcomers": ["Ash", "Bo"], "loser": -1}
    assert visit(port, "POST", league["api"] + "games/", league["cookie"], game).status == 201


def test_each_of_two_workers_tells_its_streams_and_a_stop_ends_them(folder):
    with serve(folder, None, "--workers", "2") as site, ExitStack() as stack:
        league = found_league(site.port)
        path, phones = f"/l/{league['slug']}/events/", []
        for sleeper in children(site, "web"):  # so that the other takes the connection
            sleeper.suspend()
            wait_until(lambda one=sleeper: one.status() == "stopped", "the process to stop")
            phones.append(stack.enter_context(listening(site.port, path, league["cookie"])))
            sleeper.resume()
        log_a_game(site.port, league)
        assert next(phones[0]) == next(phones[1])
        site.process.terminate()
        assert site.process.wait(30) == 0
        assert [list(phone) for phone in phones] == [[], []]
    assert site.output().endswith("Ctrl-C stops the site.\n")


def test_on_postgresql_one_server_tells_of_a_game_that_another_took(tmp_path):
    with ExitStack() as stack:
        database = started(lambda: services.postgres(tmp_path), stack)
        settings = {"DATABASE_URL": database.url}
        one, other = [stack.enter_context(serve(tmp_path, settings, name=name)) for name in "ab"]
        league = found_league(one.port)
        with listening(other.port, f"/l/{league['slug']}/events/", league["cookie"]) as phone:
            log_a_game(one.port, league)
            edition = next(phone)
        home = visit(other.port, "GET", f"/l/{league['slug']}/", league["cookie"])
        assert f'data-edition="{edition}"'.encode() in home.body
