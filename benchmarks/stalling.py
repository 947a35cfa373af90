"""Connections that behave like phones with a failing signal."""

import socket
import time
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


@contextmanager
def stalled_download(port: int, path: str, token: str) -> Iterator[None]:
    """Ask until the download begins, then read no more of it."""
    request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\r\n"
    while True:
        with socket.socket() as caller:
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            caller.settimeout(300)
            caller.connect(("127.0.0.1", port))
            caller.sendall(request.encode())
            status = caller.recv(len("HTTP/1.1 200"), socket.MSG_WAITALL)
            if status.endswith(b"200"):
                yield
                return
            if not status.endswith(b"429"):
                raise RuntimeError(f"GET {path} answered {status!r}.")
        time.sleep(1)
