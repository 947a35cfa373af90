"""One site under load: what a fault can do to it, and the audit that follows."""

import json
import time
import uuid
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from benchmarks.book import Book, Crew, ids_of
from benchmarks.drills.crowd import NO_REPLY, Crowd, Receiver, call
from benchmarks.services import Service, wait_until

RECOVERY_SECONDS = 120


class DrillFailed(Exception):
    pass


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise DrillFailed(complaint)


def eventually(condition: Callable[[], object], what: str) -> None:
    wait_until(condition, what, RECOVERY_SECONDS, interval=0.2)


@dataclass
class Drill:
    book: Book
    webs: Sequence[Service]
    crowd: Crowd
    receiver: Receiver
    busy: list[Crew]  # where the clients log their games
    quiet: list[Crew]  # which only the scheduler will ever crown
    batch: int
    outage: float
    workers: dict[str, Service] = field(default_factory=dict)  # and beat
    servers: dict[str, Service] = field(default_factory=dict)
    due: list[Crew] = field(default_factory=list)

    def end_weeks(self) -> list[Crew]:
        """Make a batch of quiet leagues due, and a busy one, whose writers race the scheduler."""
        batch, self.quiet = self.quiet[: self.batch], self.quiet[self.batch :]
        ending = [*batch, *[crew for crew in self.busy if crew not in self.due][:1]]
        self.book.make_due(ending)
        self.due += ending
        return batch

    def await_first_crown(self, batch: Sequence[Crew]) -> None:
        wait_until(lambda: self.book.crowned(batch), "crowning to begin", RECOVERY_SECONDS)

    def await_every_client(self) -> None:
        before = self.crowd.progress()
        eventually(
            lambda: all(
                now > then for now, then in zip(self.crowd.progress(), before, strict=True)
            ),
            "every client to log another game",
        )

    def await_crowns(self) -> None:
        eventually(lambda: self.book.crowned(self.due) == len(self.due), "every due crown")

    def suffer(self, fault: Callable[["Drill"], str]) -> None:
        story = fault(self)
        began = time.monotonic()
        self.await_every_client()
        logging_again = time.monotonic() - began
        self.await_crowns()
        for name, process in self.workers.items():
            require(process.family(), f"{name} died, though nothing killed it.")
        print(
            f"  {story}\n    then all clients logged within {logging_again:.0f} s, "
            f"and all crowns were given within {time.monotonic() - began:.0f} s",
            flush=True,
        )

    def audit(self) -> None:
        """Call it once the crowd has gone."""
        games, repeats = self.audit_games(), self.audit_announcements()
        wrong = self.book.wrongly_crowned(self.due)
        require(not wrong, f"Not crowned exactly once, or with the wrong king: {wrong[:5]}")
        replies = Counter(self.crowd.replies)
        require(set(replies) <= {200, 201, 503, NO_REPLY}, f"Unexpected replies: {dict(replies)}")
        print(
            f"  Passed: {games:,} acknowledged games, each there once, after {replies[503]:,} "
            f"replies of 503, {replies[NO_REPLY]:,} lost connections and {replies[200]:,} replays; "
            f"{len(self.due):,} weeks crowned once and announced ({repeats} of them again).",
            flush=True,
        )

    def audit_games(self) -> int:
        logged = self.book.rows(
            "SELECT league_id, uuid FROM games_game "
            f"WHERE league_id IN {ids_of(self.busy)} AND logged_by_id IS NOT NULL"
        )
        kept = Counter((league, uuid.UUID(str(game))) for league, game in logged)
        acknowledged = self.crowd.games()
        lost, extra = acknowledged - kept, kept - acknowledged
        require(not lost and not extra, f"{lost.total()} games lost, {extra.total()} too many.")
        for crew in self.busy:
            status, table = call(self.webs[0].port, crew, "standings/?period=all")
            require(status == 200, f"The table of {crew.slug} answered {status}.")
            counted = sum(row["losses"] for row in json.loads(table)["rows"])
            played = crew.games + sum(league == crew.id for league, _ in kept)
            require(counted == played, f"{crew.slug}'s table counts {counted} of {played} games.")
        return kept.total()

    def audit_announcements(self) -> int:
        """Returns how many came more than once, as they may if the event id is the same."""
        heard = self.receiver.heard
        eventually(lambda: all(crew.slug in heard for crew in self.due), "every announcement")
        for crew in self.due:
            events = set(heard[crew.slug])
            kings = [king for _, king in events]
            require(kings == [crew.king], f"{crew.slug} was announced as {events}.")
        return sum(len(heard[crew.slug]) > 1 for crew in self.due)
