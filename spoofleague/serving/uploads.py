"""Waitress keeps a large body in a temporary file, and hangs up if it cannot write that.

Here the rest of such a body is read and thrown away, since a browser reads no reply until it has
sent everything. The application is then told, and answers.
"""

from contextlib import suppress
from io import BytesIO
from typing import IO

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

# The error, among the headers. No client can send this one: waitress puts theirs in capitals.
_HEADER = "spooling_error"
ERROR_IN_ENVIRON = f"HTTP_{_HEADER}"


class _Body(OverflowableBuffer):
    def __init__(self, overflow: int, headers: dict[str, object]) -> None:
        super().__init__(overflow)
        self.headers = headers

    def append(self, data: bytes) -> None:
        if _HEADER in self.headers:
            return
        try:
            super().append(data)
        except OSError as error:
            self.headers[_HEADER] = error.with_traceback(None)
            self.close()

    def getfile(self) -> IO[bytes]:
        return BytesIO() if _HEADER in self.headers else super().getfile()

    def close(self) -> None:
        with suppress(OSError):  # closing tries once more to write
            super().close()


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Body(self.adj.inbuf_overflow, self.headers)


class Channel(HTTPChannel):
    parser_class = _Parser
