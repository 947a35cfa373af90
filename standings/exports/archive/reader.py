"""Opening `export.json`, and saying where a damaged one is wrong."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.core.exceptions import ValidationError
from msgspec import DecodeError, Raw, json

from standings.exports.archive.format import FORMAT, VERSION, Archive, Header, Row

ROWS_A_BATCH = 500
_BYTES_A_BATCH = 2_000_000  # a row may hold thousands of rounds
Shape = TypeVar("Shape", bound=Row)
Built = TypeVar("Built")


class BadArchive(Exception):
    pass


@contextmanager
def checking(place: str) -> Iterator[None]:
    try:
        yield
    except (DecodeError, ValueError, RecursionError, ValidationError) as error:
        cause = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
        raise BadArchive(f"The file is damaged, in {place}: {cause.rstrip('.')}.") from error


def open_archive(content: bytes) -> Archive:
    text = memoryview(content)[len(BOM_UTF8) if content.startswith(BOM_UTF8) else 0 :]
    try:
        header = json.decode(text, type=Header)
    except (DecodeError, ValueError, RecursionError) as error:
        raise BadArchive(f"The file is damaged, or is not an export.json: {error}.") from error
    if header.format != FORMAT or not isinstance(header.version, int) or header.version < 1:
        raise BadArchive(
            "The file is not a league's export.json. For a file of games, use import_games."
        )
    if header.version > VERSION:
        raise BadArchive(
            f"The file is in format version {header.version}, and this release reads up to "
            f"version {VERSION}. Upgrade Spoof League, then try again."
        )
    with checking("its outline"):
        return json.decode(text, type=Archive)


def batches(
    section: str, rows: Sequence[Raw], shape: type[Shape], build: Callable[[Shape], Built]
) -> Iterator[list[Built]]:
    """What `build` makes of each row. It refuses one with a ValueError or a ValidationError."""
    decoder, built, size = json.Decoder(shape), [], 0
    for number, row in enumerate(rows):
        with checking(f"{section}[{number}]"):
            built.append(build(decoder.decode(row)))
        size += len(row)
        if len(built) == ROWS_A_BATCH or size > _BYTES_A_BATCH:
            yield built
            built, size = [], 0
    if built:
        yield built
