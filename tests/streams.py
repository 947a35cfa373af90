"""A client of an event stream."""

from contextlib import closing, contextmanager
from http.client import HTTPConnection


def events_in(reply):
    while line := reply.readline():
        if line.startswith(b"data: "):
            yield line.decode().removeprefix("data: ").strip()


@contextmanager
def listening(port, path, cookie=""):
    """The stream's events. The first, which comes at once, has been read."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=15)) as connection:  # before a repeat
        connection.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
        reply = connection.getresponse()
        assert (reply.status, reply.headers["Content-Type"]) == (200, "text/event-stream")
        events = events_in(reply)
        assert next(events)
        yield events
