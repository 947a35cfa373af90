"""A proxy on loopback that makes each round trip take 400 ms, and notes what goes through it."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer

from benchmarks import services

ONE_WAY = 0.2  # seconds


def now_ms() -> float:
    """By the clock that a page reads too."""
    return 1000 * time.time()


class SlowLink(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server_port: int) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.server_port, self.url = server_port, f"http://127.0.0.1:{self.server_address[1]}"
        self.downloads: list[int] = []
        self.exchanges: list[dict[str, float]] = []  # a request's "start", and its reply's "end"


class _Connection(BaseRequestHandler):
    server: SlowLink
    asked_at = 0.0

    def note_request(self, chunk: bytes) -> None:
        self.asked_at = self.asked_at or now_ms()

    def note_reply(self, chunk: bytes) -> None:
        self.server.downloads.append(len(chunk))
        if self.asked_at:
            self.server.exchanges.append({"start": self.asked_at, "end": now_ms() + 1000 * ONE_WAY})
            self.asked_at = 0

    def handle(self) -> None:
        with socket.create_connection(("127.0.0.1", self.server.server_port)) as site:
            upload = threading.Thread(
                target=_relay, args=(self.request, site, self.note_request), daemon=True
            )
            upload.start()
            _relay(site, self.request, self.note_reply)
            upload.join()


def _relay(source: socket.socket, sink: socket.socket, note: Callable[[bytes], None]) -> None:
    """Reading goes on while earlier bytes are on their way, so that delays don't add up."""
    on_the_way: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

    def read() -> None:
        with suppress(OSError):
            while chunk := source.recv(65536):
                note(chunk)
                on_the_way.put((time.monotonic() + ONE_WAY, chunk))
        on_the_way.put((time.monotonic() + ONE_WAY, b""))

    threading.Thread(target=read, daemon=True).start()
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        while True:
            due, chunk = on_the_way.get()
            time.sleep(max(0, due - time.monotonic()))
            if not chunk:
                break
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def slow_link_to(service: services.Service) -> Iterator[SlowLink]:
    with SlowLink(service.port) as link:
        threading.Thread(target=link.serve_forever, daemon=True).start()
        try:
            yield link
        finally:
            link.shutdown()
