"""A web process's connections: how many it holds, and which give way when it has too many."""

import asyncio
import resource
import socket
import time
from contextlib import suppress
from enum import IntEnum
from functools import partial
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST = 7500
LONGEST_SILENCE = 125  # seconds: a little more than Caddy keeps an idle connection
_LONGEST_UNHEARD_MS = LONGEST_SILENCE * 1000
BACKLOG = 500
_SPARE_DESCRIPTORS = BACKLOG + 200  # a whole backlog is accepted before any of it is counted


def connection_limit() -> int:
    """As many as there are descriptors for: each may need a socket and a temporary file."""
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST + _SPARE_DESCRIPTORS
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    while 0 <= allowed < wanted:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
            break
        except ValueError:  # macOS may allow fewer than its ceiling says
            wanted = max(allowed, wanted // 2)
    return max(wanted - _SPARE_DESCRIPTORS, wanted // 2) // 2


class Stage(IntEnum):
    """In the order in which they give way."""

    IDLE = 1  # between two requests
    STREAMING = 2
    RECEIVING = 3
    REPLYING = 4
    WORKING = 5


class Connections:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.open: set[Connection] = set()

    def admit(self, newcomer: "Connection") -> None:
        """Room is made for many at once, so that a crowd at the door costs one sorting."""
        if len(self.open) >= self.limit:
            in_order = sorted(self.open, key=lambda each: (each.stage, each.since))
            for connection in in_order[: 1 + self.limit // 50]:
                connection.drop()
        self.open.add(newcomer)

    async def drop_the_silent(self) -> None:
        """Uvicorn waits for ever on half a request, and on a reply that is not being read."""
        while True:
            await asyncio.sleep(LONGEST_SILENCE / 20)
            too_long_ago = time.monotonic() - LONGEST_SILENCE
            for connection in list(self.open):
                if connection.stage != Stage.WORKING and connection.since < too_long_ago:
                    connection.drop()

    def drop_all_but_work_in_hand(self) -> None:
        for connection in list(self.open):
            if connection.stage in (Stage.STREAMING, Stage.RECEIVING):
                connection.drop()


class Connection(H11Protocol):
    """A request finds its own in `scope["state"]`, and says what stage it has reached."""

    def __init__(self, others: Connections, app_state: dict[str, Any], **options: Any) -> None:
        super().__init__(app_state={**app_state, "connection": self}, **options)
        self.others = others
        self.reach(Stage.RECEIVING)

    def reach(self, stage: Stage) -> None:
        self.stage, self.since = stage, time.monotonic()

    def drop(self) -> None:
        self.others.open.discard(self)
        self.wire.abort()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.wire = transport
        with suppress(OSError):  # the phone may have gone already
            set_option = partial(transport.get_extra_info("socket").setsockopt, socket.IPPROTO_TCP)
            set_option(socket.TCP_NODELAY, 1)
            if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux: end the stream of a phone that is gone
                set_option(socket.TCP_USER_TIMEOUT, _LONGEST_UNHEARD_MS)
        self.others.admit(self)

    def data_received(self, data: bytes) -> None:
        if self.stage in (Stage.IDLE, Stage.RECEIVING):
            self.reach(Stage.RECEIVING)
        super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.others.open.discard(self)
        super().connection_lost(exc)
