"""As much HTTP as a browser needs here. It is light, since it shares the server's cores."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import closing, suppress
from dataclasses import dataclass

DROPPED = (ConnectionError, asyncio.IncompleteReadError)
_ALWAYS = {"Accept-Encoding": "gzip", "Accept-Language": "en-GB,en;q=0.9"}


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes = b""  # as it was sent, which may be gzipped


@dataclass
class _Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def close(self) -> None:
        self.writer.close()

    async def send(self, request: bytes) -> Reply:
        """Returns once the reply's headers have come."""
        self.writer.write(request)
        first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        fields = (line.partition(":") for line in lines)
        return Reply(
            int(first.split()[1]), {name.lower(): value.strip() for name, _, value in fields}
        )

    async def body_of(self, reply: Reply) -> AsyncIterator[bytes]:
        if "transfer-encoding" not in reply.headers:
            yield await self.reader.readexactly(int(reply.headers.get("content-length", 0)))
            return
        while size := int(await self.reader.readuntil(b"\r\n"), 16):
            yield (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readexactly(2)


class Browser:
    """It keeps its connections alive, and opens another when they are all in use."""

    def __init__(self, port: int, cookie: str) -> None:
        self.port, self.host, self.cookie = port, f"127.0.0.1:{port}", cookie
        self.csrf_token = ""
        self._idle: list[_Connection] = []

    async def get(self, path: str, headers: dict[str, str] | None = None) -> Reply:
        return await self.request("GET", path, headers or {})

    async def request(
        self, method: str, path: str, headers: dict[str, str], body: str = ""
    ) -> Reply:
        request, reply = self._written(method, path, headers, body), None
        while self._idle and not reply:
            with suppress(*DROPPED):  # the server may have closed it meanwhile
                reply = await self._exchange(self._idle.pop(), request)
        reply = reply or await self._exchange(await self._connect(), request)
        if reply.status >= 300 and reply.status != 304:
            raise RuntimeError(f"{method} {path} answered {reply.status}.")
        if token := re.match(r"csrftoken=(\w+)", reply.headers.get("set-cookie", "")):
            self.csrf_token = token[1]
        return reply

    async def events(self, path: str) -> AsyncIterator[tuple[str, str]]:
        """The kind of each, which is usually empty, and its data."""
        request = self._written("GET", path, {"Accept": "text/event-stream"})
        with closing(await self._connect()) as connection:
            reply = await connection.send(request)
            if reply.status != 200:
                raise RuntimeError(f"GET {path} answered {reply.status}.")
            async for chunk in connection.body_of(reply):
                kind, _, data = chunk.decode().partition("data: ")
                yield kind.removeprefix("event: ").strip(), data.strip()

    def hang_up(self) -> None:
        while self._idle:
            self._idle.pop().close()

    async def _connect(self) -> _Connection:
        return _Connection(*await asyncio.open_connection("127.0.0.1", self.port))

    def _written(self, method: str, path: str, headers: dict[str, str], body: str = "") -> bytes:
        headers = {"Host": self.host, "Cookie": self.cookie, **_ALWAYS, **headers}
        if self.csrf_token:
            headers["Cookie"] += f"; csrftoken={self.csrf_token}"
        if body:
            headers["Content-Length"] = str(len(body.encode()))
        lines = (f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n{body}".encode()

    async def _exchange(self, connection: _Connection, request: bytes) -> Reply:
        try:
            reply = await connection.send(request)
            reply.body = b"".join([chunk async for chunk in connection.body_of(reply)])
        except BaseException:
            connection.close()
            raise
        if reply.headers.get("connection") == "close":
            connection.close()
        else:
            self._idle.append(connection)
        return reply
