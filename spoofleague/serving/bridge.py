"""Runs Django on threads, behind uvicorn's event loop.

A request gets a thread only once it has arrived whole, and gives it back before its reply is sent.
So a slow phone costs a socket and nothing else. The usual bridges wait for it on the thread.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from http import HTTPStatus
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.util import FileWrapper

from django.db import close_old_connections

from spoofleague.leagues.large_uploads import BODY_TO_COME, large_upload_at
from spoofleague.leagues.streams import LISTENER
from spoofleague.serving.connections import Connection, Stage
from spoofleague.serving.watcher import Receive, Watcher
from spoofleague.web.middleware import SPOOLING_ERROR

# A game never queues behind pages. With the watcher's, these fill PostgreSQL's pool.
READING_THREADS, WRITING_THREADS = 6, 5
LARGEST_BODY = 24 * 1024 * 1024  # just past an import's limit, which Django explains better
_BEFORE_A_WRITE = ("/handshake/", "/healthz")  # what a waiting game, and a form, ask for first
_LONGEST_TURN = 0.02  # seconds
_PIECE = 64 * 1024  # the most of a request's body, or of a download, that waits in memory


class _TooLarge(Exception):
    pass


class _HungUp(Exception):
    pass


@dataclass
class _Reply:
    status: int
    headers: list[tuple[str, str]]
    body: IO[bytes]

    def start(self, but_for: str = "") -> dict[str, Any]:
        headers = [
            (name.encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in self.headers
            if name != but_for
        ]
        return {"type": "http.response.start", "status": self.status, "headers": headers}


class Bridge:
    def __init__(self, application: Any, watcher: Watcher) -> None:
        self.application, self.watcher = application, watcher
        self.readers = ThreadPoolExecutor(READING_THREADS, "reading")
        self.writers = ThreadPoolExecutor(WRITING_THREADS, "writing")
        self.turn = asyncio.Lock()

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Any) -> None:
        connection: Connection = scope["state"]["connection"]
        environ = _environ(scope)
        try:
            reply = await self._answer(environ, receive, connection)
        except _HungUp:
            return
        except _TooLarge:
            why = b"That is far too large to send to this site. Nothing was changed.\n"
            reply = _Reply(413, [("Content-Type", "text/plain")], BytesIO(why))

        if reply.status == 200 and LISTENER in environ:
            await send(reply.start(but_for="Content-Length"))
            pieces = self.watcher.events(environ.pop(LISTENER), receive)
            del environ  # thousands of streams stay open
            async for piece in pieces:
                connection.reach(Stage.STREAMING)
                await send({"type": "http.response.body", "body": piece, "more_body": True})
        else:
            await _send(reply, send, connection)
        await send({"type": "http.response.body"})
        connection.reach(Stage.IDLE)

    async def _answer(
        self, environ: dict[str, Any], receive: Receive, connection: Connection
    ) -> _Reply:
        largest, declared = LARGEST_BODY, int(environ.get("CONTENT_LENGTH", 0))
        may_be_large = declared > largest or "HTTP_TRANSFER_ENCODING" in environ
        is_upload = may_be_large and environ["REQUEST_METHOD"] == "POST"
        if is_upload and (upload := large_upload_at(environ["PATH_INFO"])):
            reply = await self._ask_before_taking(environ)
            if reply.status != HTTPStatus.CONTINUE:
                return reply
            largest = upload.largest_body
        if declared > largest:
            raise _TooLarge
        body = SpooledTemporaryFile(_PIECE)  # noqa: SIM115 (on a full disk, closing fails too)
        try:
            await _take_body(receive, body, environ, largest)
            connection.reach(Stage.WORKING)
            is_read = environ["REQUEST_METHOD"] == "GET"
            if is_read and not environ["PATH_INFO"].endswith(_BEFORE_A_WRITE):
                return await self._read_in_turn(environ, connection)
            return await asyncio.wrap_future(self.writers.submit(self._run, environ))
        finally:
            connection.reach(Stage.REPLYING)
            with suppress(OSError):
                body.close()

    async def _ask_before_taking(self, environ: dict[str, Any]) -> _Reply:
        """Django's answer to the headers alone, so that no stranger can fill the disk."""
        headers_alone = {**environ, BODY_TO_COME: True, "wsgi.input": BytesIO()}
        return await asyncio.wrap_future(self.readers.submit(self._run, headers_alone))

    async def _read_in_turn(self, environ: dict[str, Any], connection: Connection) -> _Reply:
        """Python runs one thread at a time, and pages cost half as much again if they interleave.

        So each waits for the one before, unless that is slow.
        """

        def read() -> _Reply:
            if connection.wire.is_closing():  # or a busy server would fall ever further behind
                raise _HungUp
            return self._run(environ)

        async with self.turn:
            reply = asyncio.wrap_future(self.readers.submit(read))
            await asyncio.wait([reply], timeout=_LONGEST_TURN)
        return await reply

    def _run(self, environ: dict[str, Any]) -> _Reply:
        reply = _Reply(500, [], BytesIO())

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            reply.status, reply.headers = int(status.split()[0]), headers

        response = self.application(environ, start_response)
        if isinstance(response, FileWrapper):
            close_old_connections()  # Django would wait until the file is closed
            reply.body = response.filelike
        else:
            with closing(response):
                reply.body = BytesIO(b"".join(response))
        return reply


async def _take_body(
    receive: Receive, body: IO[bytes], environ: dict[str, Any], largest: int
) -> None:
    """If the disk is full the rest is thrown away, and Django is told so that it can answer."""
    size, more = 0, True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise _HungUp
        size, more = size + len(message["body"]), message["more_body"]
        if size > largest:
            raise _TooLarge
        try:
            if SPOOLING_ERROR not in environ:
                body.write(message["body"])
                body.flush()
        except OSError as error:
            environ[SPOOLING_ERROR] = error.with_traceback(None)
    if SPOOLING_ERROR in environ:
        environ.update({"wsgi.input": BytesIO(), "CONTENT_LENGTH": "0"})
    else:
        body.seek(0)
        environ.update({"wsgi.input": body, "CONTENT_LENGTH": str(size)})


async def _send(reply: _Reply, send: Callable[..., Any], connection: Connection) -> None:
    with closing(reply.body):
        await send(reply.start())
        while not connection.wire.is_closing() and (piece := reply.body.read(_PIECE)):
            connection.reach(Stage.REPLYING)
            await send({"type": "http.response.body", "body": piece, "more_body": True})


def _environ(scope: dict[str, Any]) -> dict[str, Any]:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": FileWrapper,
    }
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:  # X_Forwarded_For would pass for the proxy's own header
            continue
        name, value = raw_name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
        if name not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            name = f"HTTP_{name}"
        between = "; " if name == "HTTP_COOKIE" else ", "
        environ[name] = f"{environ[name]}{between}{value}" if name in environ else value
    return environ
