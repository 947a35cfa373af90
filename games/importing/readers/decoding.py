"""Bytes to text, in whichever encoding the file was saved."""

import codecs
import re
from collections.abc import Collection

import chardet

from games.importing.readers.reading import Reading, Unreadable, shown

FORMATS = "Save it as CSV or xlsx, or export JSON from BG Stats."
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_UNICODE = ("utf-8", "utf-8-sig", *_WIDE)
# A few names are too little to tell these apart, so the first is assumed and a person chooses.
LEGACY = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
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


def decode(content: bytes, reading: Reading) -> str | None:
    """The file's text, or None while its encoding is an open question."""
    encoding = chardet.detect(
        content.replace(b"\x1b", b" "),  # a terminal's colour codes are no sign of binary
        include_encodings=["ascii", *_UNICODE, "cp1252"],
        max_bytes=len(content.rstrip(b"\0\x1a")) or 1,  # all but the padding
        compat_names=False,
    )["encoding"]
    chosen = reading.answers.get("encoding")
    if chosen in _UNICODE or (chosen in LEGACY and encoding not in _UNICODE):
        encoding = chosen
    if encoding is None:
        raise Unreadable(f"This file is not text. {FORMATS}")
    content = content.removeprefix(codecs.BOM_UTF8)  # or a code page would spell it as letters
    text = _read_as(content, encoding)
    if text is None and encoding in _WIDE:
        raise Unreadable(f"The file is cut short, or it is not {encoding.upper()} text. {FORMATS}")
    if text and "\0" in text:
        raise Unreadable(
            "The file has NUL characters. It is damaged, or in UTF-16: save it as UTF-8."
        )
    if text is not None and (encoding in _UNICODE or text.isascii()):
        return text
    answer = _ask_encoding(content, encoding, reading)
    return answer and _read_as(content, answer)


def spellings(reading: Reading, encodings: Collection[str], read_as: str | None) -> dict[str, str]:
    """How each encoding spells the most telling of the names, or of other words if need be."""

    def ways_to_spell(word: bytes) -> int:
        return len({word.decode(encoding, "replace") for encoding in encodings})

    players = dict.fromkeys(name for game in reading.games for name in game.players)
    names = [name.encode(read_as, "ignore") for name in players if read_as and not name.isascii()]
    telling = b", ".join(
        sorted(names[:1000] or reading.accented, key=ways_to_spell, reverse=True)[:3]
    )
    return {encoding: telling.decode(encoding, "replace") for encoding in encodings}


def _read_as(content: bytes, encoding: str) -> str | None:
    try:
        return content.decode(encoding).replace("\ufeff", "").rstrip("\0\x1a")
    except UnicodeDecodeError:
        return None


def _ask_encoding(content: bytes, tried: str, reading: Reading) -> str | None:
    """Only encodings that can read every byte are offered, so no letter is ever lost."""
    start = max(len(content) - len(content.lstrip(bytes(range(128)))) - 40, 0)
    words = re.split(rb'[,;\t\r\n"/]', content[start : start + 20_000])
    reading.accented = list(dict.fromkeys(w.strip()[:40] for w in words if not w.isascii()))
    possible = [encoding for encoding in LEGACY if _read_as(content, encoding) is not None]
    spelled = spellings(reading, possible, None)
    options = {name: f"{LEGACY[name]}: {shown(spelled[name])}" for name in possible}
    trouble = "The file is not Unicode."
    if tried not in possible and tried in (*_UNICODE, reading.answers.get("encoding")):
        trouble = f"The file is damaged, or is not {LEGACY.get(tried, 'UTF-8')} text."
    question = f"{trouble} Which of these spells its names right?"
    if answer := reading.ask("encoding", question, options, evident=tried):
        reading.notices.append(
            f"The file is not Unicode, and was read as {LEGACY[answer]} (encoding={answer}). "
            "If names are misspelled, choose another encoding, or save the file as UTF-8."
        )
    return answer
