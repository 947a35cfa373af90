"""One kept-alive connection on loopback, and how long its requests take."""

import time
from collections import defaultdict
from collections.abc import Mapping
from http.client import HTTPConnection
from statistics import median


class Stopwatch:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.samples: dict[str, list[float]] = defaultdict(list)

    def request(
        self,
        what: str,
        path: str,
        headers: Mapping[str, str],
        method: str = "GET",
        body: str | None = None,
    ) -> bytes:
        """Timed from sending to the reply's last byte. Like a browser, it accepts gzip."""
        started = time.perf_counter()
        self.connection.request(
            method, path, body and body.encode(), {"Accept-Encoding": "gzip", **headers}
        )
        reply = self.connection.getresponse()
        content = reply.read()
        self.samples[what].append(time.perf_counter() - started)
        if reply.status >= 400 or (method == "GET" and reply.status != 200):
            raise RuntimeError(f"{method} {path} answered {reply.status}.")
        return content

    def ms(self, what: str) -> float:
        return 1000 * median(self.samples[what])
