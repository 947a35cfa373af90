"""The outside world: clients that log games and retry, and a receiver of webhooks."""

import json
import random
import threading
import time
import uuid
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from benchmarks.book import Crew

MOST_GAMES_A_CLIENT = 5000
NO_REPLY = 0


def call(port: int, crew: Crew, path: str, body: Any = None) -> tuple[int, bytes]:
    """One request to a league's API."""
    headers = {"Authorization": f"Bearer {crew.token}", "Content-Type": "application/json"}
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=45)) as connection:
            connection.request(
                "POST" if body else "GET",
                f"/api/v1/leagues/{crew.slug}/{path}",
                json.dumps(body) if body else None,
                headers,
            )
            reply = connection.getresponse()
            return reply.status, reply.read()
    except (OSError, HTTPException):
        return NO_REPLY, b""


class Crowd:
    """Like a phone's queue, each client sends a game until any server acknowledges it."""

    def __init__(self, ports: Sequence[int], crews: Sequence[Crew], clients: int) -> None:
        self.ports = ports
        self.replies: list[int] = []
        self.acknowledged: list[list[tuple[int, uuid.UUID]]] = [[] for _ in range(clients)]
        self.last_orders, self.closed = threading.Event(), threading.Event()
        self.threads = [
            threading.Thread(target=self.play, args=[n, crews[n % len(crews)]], daemon=True)
            for n in range(clients)
        ]

    def __enter__(self) -> Self:
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        """Let each client finish the game in hand, unless the drill has already failed."""
        self.last_orders.set()
        deadline = time.monotonic() + (0 if any(error) else 60)
        for thread in self.threads:
            thread.join(max(0, deadline - time.monotonic()))
        self.closed.set()

    def play(self, client: int, crew: Crew) -> None:
        chance = random.Random(client)
        for _ in range(MOST_GAMES_A_CLIENT):
            if self.last_orders.wait(chance.uniform(0.2, 1)):
                return
            game_id, table = uuid.uuid4(), chance.sample(crew.players, 3)
            game = {"id": str(game_id), "players": table, "loser": table[0]}
            if not self.deliver(crew, game, chance):
                return
            self.acknowledged[client].append((crew.id, game_id))
            if chance.random() < 0.2:  # as if the reply had been lost on the way
                self.deliver(crew, game, chance)

    def deliver(self, crew: Crew, game: dict[str, Any], chance: random.Random) -> bool:
        while not self.closed.is_set():
            status, _ = call(chance.choice(self.ports), crew, "games/", game)
            self.replies.append(status)
            if status in (200, 201):
                return True
            self.closed.wait(0.5)
        return False

    def progress(self) -> list[int]:
        return [len(games) for games in self.acknowledged]

    def games(self) -> Counter[tuple[int, uuid.UUID]]:
        return Counter(game for games in self.acknowledged for game in games)


class Receiver(ThreadingHTTPServer):
    """Notes the event ids and kings announced for each league."""

    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Announcement)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.heard: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error: object) -> None:
        self.shutdown()
        self.server_close()


class Announcement(BaseHTTPRequestHandler):
    server: Receiver

    def do_POST(self) -> None:
        with suppress(OSError, ValueError):  # the sender may be killed in mid-sentence
            data = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["data"]
            if "player" in data:
                event = (self.headers["webhook-id"], data["player"]["id"])
                self.server.heard[data["league"]["slug"]].append(event)
            self.send_response(204)
            self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass
