"""Bytes to text, in whichever encoding the file was saved."""

import codecs
import io
import re
from itertools import islice

from games.importing.readers.reading import Reading, Unreadable, shown

FORMATS = "Save it as CSV or xlsx, or export JSON from BG Stats."
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (xls), or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed with gzip",
    b"{\\rtf": "rich text",
    b"SQLite format": "a database",
}
LEGACY = {
    "cp1252": "Western European",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese (simplified)",
    "cp950": "Chinese (traditional)",
    "cp949": "Korean",
}
# What other encodings look like when read as Windows-1252: a run of accented letters, a byte
# that it lacks, or a sign where a letter should be.
NOT_WESTERN = re.compile(
    r"[^\0-\x7f]{4}|\ufffd|[ƒˆ˜‡‰¤¦¨¯¸]|[A-Za-z][‘‚„†‹¥³¹¿](?!\d)|[a-z][ŽŠŒŸ]|[a-z][—–•][,;\t\r\n]"
)
CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")


def decode(content: bytes, reading: Reading) -> str | None:
    """The file's text, or None while its encoding is an open question."""
    for start, kind in OTHER_FILES.items():
        if content.startswith(start):
            raise Unreadable(f"This file is {kind}. {FORMATS}")
    if encoding := _wide_encoding(content):
        try:
            text: str | None = content.decode(encoding)
        except UnicodeDecodeError:
            raise Unreadable(f"The file is cut short, or it is not text. {FORMATS}") from None
    else:
        if len(CONTROL.findall(head := content[:4096].decode("latin-1"))) > 2 + len(head) / 50:
            raise Unreadable(f"This file is not text. {FORMATS}")
        text = _decode_narrow(content.replace(codecs.BOM_UTF8, b""), reading)
    return text and text.replace("\0", "").replace("\ufeff", "").rstrip("\x1a")


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if content.startswith(mark):
            return encoding
    head = content[:2000]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(odd - even) > len(head) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_narrow(content: bytes, reading: Reading) -> str | None:
    try:
        return content.decode()
    except UnicodeDecodeError:
        pass
    # A file that two programs wrote to has lines in UTF-8 among the others.
    legacy = (line for line in io.BytesIO(content) if not _is_utf8(line))
    sample = b"".join(islice(legacy, 200))[:50_000]
    as_western = sample.decode("cp1252", "replace")
    odd = NOT_WESTERN.search(as_western)
    first = odd or re.search(r"[^\0-\x7f]", as_western)
    start = max(first.start() - 12, 0) if first else 0
    while start and sample[start - 1] > 0x7F:  # never the middle of a two-byte character
        start -= 1
    excerpt = sample[start : start + 40]
    encoding = reading.ask(
        "encoding",
        "The file is not in UTF-8. Which of these spells it right?",
        {
            name: f"{label}: {shown(excerpt.decode(name, 'ignore'), 28)}"
            for name, label in LEGACY.items()
        },
        evident=None if odd else "cp1252",
    )
    if encoding is None:
        return None
    if encoding != "cp1252":
        return content.decode(encoding, "replace")
    text = io.StringIO()
    for line in io.BytesIO(content):
        text.write(line.decode("utf-8" if _is_utf8(line) else encoding, "replace"))
    return text.getvalue()


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return True
