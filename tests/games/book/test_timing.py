"""When a game is taken to have been played."""

from datetime import UTC, datetime, timedelta

import pytest

from standings.tasks import crown_leagues, record_heartbeat
from tests.games.imports.files import send
from tests.markup import words
from tests.standings.derived import assert_equals_a_rebuild

pytestmark = pytest.mark.usefixtures("clock")
NOON, HOUR = datetime(2026, 3, 11, 12, tzinfo=UTC), timedelta(hours=1)


def heir(crew):
    return crew.get("crown/")["heir"]["player"]["name"]


@pytest.mark.parametrize("losers", ["Ash Bo", "Bo Ash", "Bo Ash Ash Bo", "Ash Bo Bo Ash"])
def test_a_rematch_that_keeps_a_typed_time_comes_a_moment_later(crew, losers):
    games = [crew.play("Ash Bo", loser, "2026-03-10T21:00") for loser in losers.split()]
    assert heir(crew) == losers.split()[-1]
    assert {f"{game.played_at:%H:%M:%S}" for game in games} == {"21:00:00"}


@pytest.mark.parametrize("newest_first", [False, True])
def test_so_does_the_next_row_of_a_sheet(crew, newest_first):
    rows = ["2026-03-03 20:00,Cy; Di,Cy", *(f"2026-03-10 21:00,Ash; Bo,{n}" for n in ("Ash", "Bo"))]
    sheet = "\n".join(["date,players,loser", *rows[:: -1 if newest_first else 1]]).encode()
    assert send(crew, sheet).json()["imported"] == 3
    assert heir(crew) == "Bo"
    assert send(crew, sheet).json()["already_there"] == 3


def log_by_phone(crew, played_at, sent_at):
    game = {"players": crew.ids("Ash Bo"), "loser": crew.ids("Bo")[0]}
    reply = crew.api.post(crew.route("games/"), game | {"played_at": played_at, "sent_at": sent_at})
    assert reply.status_code == 201, reply.content
    return reply.json()["id"]


def time_of(crew, game_id):
    return crew.get(f"games/{game_id}/")["played_at"][:16]


def test_a_slow_signal_does_not_carry_a_game_into_next_week(clock, crew):
    clock.move_to(datetime(2026, 3, 16, 0, 0, 40, tzinfo=UTC))
    game = log_by_phone(crew, "2026-03-15T23:59:57Z", "2026-03-15T23:59:58Z")
    assert time_of(crew, game) == "2026-03-15T23:59"
    assert crew.get("crown/")["king"]["player"]["name"] == "Bo"


def test_a_phone_that_is_over_a_minute_out_is_corrected(crew):
    game = log_by_phone(crew, "2026-03-11T11:50:10Z", "2026-03-11T11:58:00Z")
    assert time_of(crew, game) == "2026-03-11T11:52"


@pytest.mark.parametrize("ahead", [timedelta(minutes=5), timedelta(days=9), timedelta(days=200)])
def test_a_shift_is_undone_when_the_servers_clock_is_put_back(clock, crew, ahead):
    clock.move_to(NOON + ahead)
    game = log_by_phone(crew, "2026-03-11T11:59:10Z", "2026-03-11T12:00:00Z")
    assert time_of(crew, game) != "2026-03-11T11:59"

    clock.move_to(NOON + timedelta(minutes=1))
    assert time_of(crew, game) == "2026-03-11T11:59"
    assert heir(crew) == "Bo"
    assert crew.get("crown/")["king"] is None
    history = crew.client_as(crew.owner).get(crew.page(f"games/{game}/"))
    assert "The site put a game's time right" in words(history.text)
    assert_equals_a_rebuild(crew)


def test_the_scheduler_sees_the_clock_go_back_long_after_the_game(clock, crew):
    clock.move_to(NOON + HOUR)
    game = log_by_phone(crew, "2026-03-11T11:59:10Z", "2026-03-11T12:00:00Z")
    clock.move_to(NOON + 6 * HOUR)
    record_heartbeat()

    clock.move_to(NOON + 5 * HOUR)
    record_heartbeat()
    crown_leagues([crew.league.pk])
    assert f"{crew.league.games.get(uuid=game).played_at:%H:%M}" == "11:59"


def test_a_wrong_phones_games_and_a_time_put_right_by_hand_stay(clock, crew):
    slow_phone = log_by_phone(crew, "2026-03-11T10:59:10Z", "2026-03-11T11:00:00Z")
    log_by_phone(crew, "2026-03-11T11:30:00Z", "2026-03-11T12:00:00Z")
    clock.move_to(NOON + HOUR)
    by_hand = log_by_phone(crew, "2026-03-11T11:40:00Z", "2026-03-11T12:00:00Z")
    correction = {"revision": 1, "played_at": "2026-03-11T09:00:00Z"}
    assert crew.api.patch(crew.route(f"games/{by_hand}/"), correction).status_code == 200

    clock.move_to(NOON + timedelta(minutes=1))
    assert time_of(crew, slow_phone) == "2026-03-11T11:59"
    assert time_of(crew, by_hand) == "2026-03-11T09:00"


def test_a_server_whose_clock_has_fallen_behind_its_own_book_trusts_the_phone(clock, crew):
    crew.play("Ash Bo", "Ash")
    clock.move_to(NOON - timedelta(days=400))
    game = log_by_phone(crew, "2026-03-11T12:30:00Z", "2026-03-11T12:30:00Z")

    clock.move_to(NOON + HOUR)
    assert time_of(crew, game) == "2026-03-11T12:30"
