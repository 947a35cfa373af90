"""The requests that follow.js, stream.js, queue.js and worker.js make, and when they make them."""

import asyncio
import json
import random
import time
from contextlib import suppress
from datetime import UTC, datetime
from uuid import uuid4

from benchmarks.pub.browser import DROPPED, Browser
from benchmarks.pub.league import Game, League, Page, version_in

POLL_EVERY, KEEP_EVERY, RENEW_EVERY = 10, 300, 900  # seconds
SILENCE = 45  # seconds
RENEWED_PAGES = ("", "table/")


class Phone:
    """A member's phone on one of the league's pages or, with no cookie, the wall board."""

    def __init__(self, port: int, league: League, cookie: str = "", tab: str = "") -> None:
        self.league, self.browser, self.is_board = league, Browser(port, cookie), not cookie
        self.root = f"/board/{league.board_code}/" if self.is_board else f"/l/{league.slug}/"
        self.pages = [Page(self.root + tab)]  # and the confirmation, once it has logged a game
        self.heard = self.kept_version = 0
        self.is_connected = self.is_turned_away = False
        self.was_answered = asyncio.Event()

    async def ask(self, page: Page, edition: str = "") -> None:
        asked_at = time.monotonic()
        reply = await self.browser.get(page.path, {"X-Edition": edition or page.edition})
        page.show(reply.headers["x-edition"], asked_at)

    async def load(self) -> None:
        await self.ask(self.pages[0], "none")
        self.kept_version = self.kept_version or self.pages[0].version

    async def after_loading(self) -> None:
        """What else a page that has just been opened asks for. The stream is left at once."""
        await self.browser.get("/service-worker.js")  # the browser looks for a newer one
        async for _ in self.browser.events(self.root + "events/"):
            break

    async def renew_kept_pages(self) -> None:
        """At its most: as if each had been kept for over ten minutes."""
        if not self.is_board and self.kept_version != self.pages[0].version:
            self.kept_version = self.pages[0].version
            for page in RENEWED_PAGES:
                if self.root + page != self.pages[0].path:  # which its own request has renewed
                    await self.browser.get(self.root + page, {"X-Keeping": "1"})

    async def log(self) -> float:
        """Seconds until the game is acknowledged."""
        sent = time.monotonic()
        if not self.browser.csrf_token:
            await self.browser.get(self.root + "handshake/")
        table, now = random.sample(self.league.players, 5), datetime.now(UTC).isoformat()
        game = {"id": str(uuid4()), "players": table, "loser": table[0]}
        body = json.dumps({**game, "played_at": now, "sent_at": now})
        headers = {
            "Content-Type": "application/json",
            "Origin": f"http://{self.browser.host}",
            "X-CSRFToken": self.browser.csrf_token,
        }
        route = f"/api/v1/leagues/{self.league.slug}/games/"
        await self.browser.request("POST", route, headers, body)
        if len(self.pages) == 1:
            self.pages.append(Page(""))
        self.pages[1].path = f"{self.root}games/{game['id']}/logged/"
        return time.monotonic() - sent

    async def confirm(self) -> Game:
        """Call it as soon as a game is acknowledged."""
        acknowledged_at = time.monotonic()
        await asyncio.gather(self.ask(self.pages[0]), self.ask(self.pages[1], "none"))
        return Game(acknowledged_at, self.pages[1].version)

    async def follow(self, phase: float) -> None:
        """Stay on the page until cancelled. `phase`, from 0 to 1, sets its timers apart."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen())
            tasks.create_task(self._poll(phase))
            tasks.create_task(self._renew(phase))
            tasks.create_task(self._keep(phase))
            for page in self.pages:
                tasks.create_task(self._catch_up(page))

    async def _listen(self) -> None:
        failures = 0
        while True:
            with suppress(*DROPPED):
                async for kind, edition in self.browser.events(self.root + "events/"):
                    failures, self.is_turned_away = 0, kind == "full"
                    self.heard, self.is_connected = version_in(edition), True
                    self.was_answered.set()
                    for page in self.pages:
                        page.news.set()
            self.is_connected, failures = False, failures + 1
            if self.is_turned_away:
                await asyncio.sleep(random.uniform(SILENCE / 2, SILENCE))
                self.is_turned_away = False
            else:
                await asyncio.sleep(2 + random.uniform(0, 18 * min(failures, 6)))

    async def _catch_up(self, page: Page) -> None:
        while await page.news.wait():
            page.news.clear()
            if page.version < self.heard:
                await self.ask(page)

    async def _poll(self, phase: float) -> None:
        await asyncio.sleep(phase * POLL_EVERY)
        while True:
            await asyncio.sleep(POLL_EVERY)
            if not (self.is_connected or self.is_turned_away):
                with suppress(*DROPPED):
                    await asyncio.gather(*map(self.ask, self.pages))

    async def _renew(self, phase: float) -> None:
        await asyncio.sleep(phase * RENEW_EVERY)
        while True:
            with suppress(*DROPPED):
                await asyncio.gather(*(self.ask(page, "none") for page in self.pages))
            await asyncio.sleep(RENEW_EVERY)

    async def _keep(self, phase: float) -> None:
        await asyncio.sleep(phase * KEEP_EVERY)
        while True:
            with suppress(*DROPPED):
                await self.renew_kept_pages()
            await asyncio.sleep(KEEP_EVERY)
