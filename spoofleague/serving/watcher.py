"""Tells open pages when their league has changed.

Each web process has one watcher, which reads the versions of the leagues that are being watched.
So it hears of a write by any process or machine, and needs no broker.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import Error, close_old_connections

from spoofleague.leagues.streams import Listener, editions_of, event, still_welcome

logger = logging.getLogger(__name__)
Receive = Callable[[], Awaitable[dict[str, Any]]]
Answer = TypeVar("Answer")

LOOK_EVERY = 0.2  # seconds
REPEAT_EVERY = 20  # seconds: proxies close a silent stream, and stream.js gives up on one
_END = ""


@dataclass(eq=False)
class _Stream:
    listener: Listener
    told_at: float = 0
    news: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    def tell(self, edition: str) -> None:
        self.listener.edition, self.told_at = edition, time.monotonic()
        self.news.put_nowait(edition)


class Watcher:
    def __init__(self, most_streams: int) -> None:
        self.most_streams = most_streams
        self.streams: set[_Stream] = set()
        self.thread = ThreadPoolExecutor(1, "watching")

    async def events(self, listener: Listener, receive: Receive) -> AsyncIterator[bytes]:
        """With no room for the stream it ends after one event, and the page comes back later."""
        if len(self.streams) >= self.most_streams:
            yield b"event: full\n" + event(listener.edition)
            return
        stream = _Stream(listener)
        stream.tell(listener.edition)
        hung_up = asyncio.ensure_future(receive())
        hung_up.add_done_callback(lambda _: stream.tell(_END))
        self.streams.add(stream)
        try:
            while (edition := await stream.news.get()) != _END:
                yield event(edition)
        finally:
            self.streams.discard(stream)
            hung_up.cancel()

    async def watch(self) -> None:
        """While the database is away the streams are silent, so that pages find out by polling."""
        is_away = False
        while True:
            await asyncio.sleep(LOOK_EVERY)
            try:
                if self.streams:
                    await self._look(list(self.streams))
                is_away = False
            except Error as error:
                if not is_away:
                    logger.error("The database is unavailable: %s", error)
                is_away = True

    async def _look(self, streams: list[_Stream]) -> None:
        editions = await self._read(editions_of, {each.listener.league_id for each in streams})
        behind, long_ago = [], time.monotonic() - REPEAT_EVERY
        for stream in streams:
            if stream.listener.edition != editions.get(stream.listener.league_id):
                behind.append(stream)
            elif stream.told_at < long_ago:
                stream.tell(stream.listener.edition)
        if not behind:
            return

        welcome = await self._read(still_welcome, [stream.listener for stream in behind])
        for stream, is_welcome in zip(behind, welcome, strict=True):
            if is_welcome and stream.listener.league_id in editions:
                stream.tell(editions[stream.listener.league_id])
            else:
                stream.tell("gone")  # no page has this edition, so it asks, and learns why
                stream.tell(_END)

    async def _read(self, query: Callable[[Any], Answer], about: object) -> Answer:
        def run() -> Answer:
            try:
                return query(about)
            finally:
                close_old_connections()

        return await asyncio.wrap_future(self.thread.submit(run))
