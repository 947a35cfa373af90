"""When a game is taken to have been played."""

import pytest

from tests.games.importing.files import send

pytestmark = pytest.mark.usefixtures("clock")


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
