"""Keeps secrets that live in URLs out of the logs."""

import logging
import re

SECRET_IN_PATH = re.compile(
    r"(/(?:join|signin|board)/|[?&]first=)"
    r"(?![\w/]+\.py\")"  # a traceback's line about a file in standings/join/
    r"[^/\s'\"]+",
    re.IGNORECASE,
)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET_IN_PATH.sub(r"\1[hidden]", super().format(record))
