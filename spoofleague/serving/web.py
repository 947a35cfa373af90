"""A web process: uvicorn on the supervisor's socket."""

import asyncio
import gc
import socket
import sys
from functools import partial
from typing import Any

import uvicorn
from django.urls import reverse

from spoofleague.serving import child
from spoofleague.serving.connections import (
    BACKLOG,
    LONGEST_SILENCE,
    Connection,
    Connections,
    connection_limit,
)


class Server:
    def __init__(self, application: Any, listener: socket.socket) -> None:
        # These import models, so they wait until Django is set up.
        from spoofleague.serving.bridge import Bridge
        from spoofleague.serving.watcher import Watcher

        self.listener, self.loop, self.has_stopped = listener, asyncio.new_event_loop(), False
        self.connections = Connections(connection_limit())
        self.watcher = Watcher(most_streams=self.connections.limit * 9 // 10)
        config = uvicorn.Config(
            Bridge(application, self.watcher),
            interface="asgi3",
            http=partial(Connection, self.connections),  # type: ignore[arg-type]
            ws="none",
            lifespan="off",
            backlog=BACKLOG,
            timeout_keep_alive=LONGEST_SILENCE,
            h11_max_incomplete_event_size=256 * 1024,  # of headers
            proxy_headers=False,  # the middleware judges them
            server_header=False,
            access_log=False,  # some addresses are secrets
            log_config=None,
        )
        self.uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        self.loop.run_until_complete(self._serve())
        self.loop.close()
        self.has_stopped = True

    async def _serve(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(self.watcher.watch())
            dropping = tasks.create_task(self.connections.drop_the_silent())
            await self.uvicorn.serve([self.listener])
            watching.cancel()
            dropping.cancel()

    def stop(self) -> None:
        """Take no more requests, and let `run` return once those in hand are answered."""
        self.loop.call_soon_threadsafe(self._wind_down)

    def _wind_down(self) -> None:
        self.uvicorn.should_exit = True
        self.connections.drop_all_but_work_in_hand()
        self.loop.call_later(0.1, self._wind_down)  # a request in hand may turn into a stream


def main() -> None:
    from spoofleague.wsgi import application

    reverse("healthz")  # loads every view now, not during the first request
    gc.freeze()  # what start-up made is never garbage, so collections need not walk it
    gc.set_threshold(20_000)  # a page makes thousands of objects, and the default is 700
    sys.setswitchinterval(0.001)  # a long import yields to short requests sooner
    server = Server(application, socket.socket(fileno=int(sys.argv[1])))
    child.work_until_released(server.run)
    server.stop()
    child.leave(busy=lambda: not server.has_stopped)


if __name__ == "__main__":
    main()
