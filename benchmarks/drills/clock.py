"""The clock of a running site jumps more than a year ahead, and is put right."""

import os
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks import services
from benchmarks.book import Book
from benchmarks.drills.drill import eventually, require
from benchmarks.drills.visitor import found_league, visit

JUMP = timedelta(days=400)
WRONG_CLOCK = Path(__file__).with_name("wrong_clock")


def jump_the_clock(book: Book) -> None:
    ahead = book.folder / "seconds-ahead"
    ahead.parent.mkdir(parents=True, exist_ok=True)
    ahead.write_text("0")
    settings = {
        **book.settings,
        "SPOOFLEAGUE_RATE_LIMITS": "true",
        "SECONDS_AHEAD_FILE": str(ahead),
        "PYTHONPATH": os.pathsep.join([str(WRONG_CLOCK), str(services.ROOT)]),
    }

    def kings() -> int:
        return book.rows("SELECT count(king_id) FROM leagues_league")[0][0]

    def heartbeat() -> str:
        return "".join(str(at) for (at,) in book.rows("SELECT at FROM spoofleague_heartbeat"))

    with services.serve(book.folder, settings) as site:
        # The week began three days ago, so that it does not truly end during the drill.
        weekday = f"{datetime.now(UTC) - timedelta(days=3):%A}".lower()
        league = found_league(site.port, players=["Ada", "Bo"], week_starts_on=weekday)
        api, token = league["api"], league["token"]
        ada, bo = (
            p["id"] for p in visit(site.port, "GET", f"{api}players/", token).json()["results"]
        )

        def log() -> int:
            return visit(
                site.port, "POST", f"{api}games/", token, {"players": [ada, bo], "loser": bo}
            ).status

        require(log() == 201, "No game could be logged.")
        eventually(heartbeat, "the scheduler to start")

        ahead.write_text(str(JUMP.total_seconds()))
        eventually(kings, "the week to be crowned too early")
        eventually(
            lambda: heartbeat() > str(datetime.now(UTC) + JUMP / 2), "a heartbeat from ahead"
        )
        eventually(lambda: not book.rows("SELECT 1 FROM leagues_ratecount"), "the chores")
        visit(site.port, "POST", f"{api}games/", token, {})
        with book.transaction() as database:  # as after a busy minute
            database.execute("UPDATE leagues_ratecount SET requests = 1000000")
        require(log() == 429, "The rate limit did not apply.")

        ahead.write_text("0")
        began = time.monotonic()
        eventually(lambda: not kings(), "the scheduler to take the crown back")
        eventually(
            lambda: services.status_of(site.port, "/healthz/scheduler") == 200, "a heartbeat"
        )
        healed = time.monotonic() - began
        require(log() == 201, "Logging is still blocked.")
        throne = visit(site.port, "GET", f"{api}crown/", token).json()
        require(throne["heir"] and not throne["king"], f"The throne is {throne}.")
        home = visit(site.port, "GET", f"/l/{league['slug']}/", league["cookie"])
        require(home.status == 200, "The phone was signed out.")
    print(
        f"  Clock: put right after a jump of {JUMP.days} days, the site healed in {healed:.0f} s.",
        flush=True,
    )
