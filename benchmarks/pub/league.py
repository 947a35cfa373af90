"""A league as its phones see it, and how long an open page waits for a game."""

import asyncio
import math
import time
from dataclasses import dataclass, field


def version_in(edition: str) -> int:
    return int(edition.split()[1])


@dataclass
class Game:
    acknowledged_at: float
    version: int  # of its confirmation, which may be a later game's


@dataclass
class Page:
    path: str
    edition: str = "none"
    version: int = 0
    news: asyncio.Event = field(default_factory=asyncio.Event)
    replies: list[tuple[float, float, int]] = field(default_factory=list)

    def show(self, edition: str, asked_at: float) -> None:
        self.replies.append((asked_at, time.monotonic(), version_in(edition)))
        if version_in(edition) >= self.version:
            self.edition, self.version = edition, version_in(edition)

    def wait_for(self, game: Game) -> float:
        """Seconds from its acknowledgement to the first reply that holds it, if any has yet."""
        for asked_at, answered_at, version in self.replies:
            if asked_at >= game.acknowledged_at or version >= game.version:
                return max(0, answered_at - game.acknowledged_at)
        return math.inf


@dataclass
class League:
    slug: str
    board_code: str
    players: list[int]
    cookies: list[str]  # one for each member
