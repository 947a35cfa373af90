"""Connections that behave like phones with a failing signal."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

HEAD = b"POST /api/v1/leagues/ HTTP/1.1\r\nHost: localhost\r\n"
BEGINNINGS = (b"", HEAD + b"Content-Le", HEAD + b'Content-Length: 500\r\n\r\n{"name": "')


@contextmanager
def stalled_connections(port: int, each: int = 200) -> Iterator[None]:
    """Hold open this many of each: silent, cut off in the headers, and cut off in the body."""
    with ExitStack() as sockets:
        for beginning in BEGINNINGS * each:
            caller = socket.create_connection(("127.0.0.1", port), timeout=10)
            sockets.enter_context(caller).sendall(beginning)
        yield
