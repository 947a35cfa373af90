"""Bytes to text. A few names are too little to tell code pages apart, so a person chooses."""

import codecs
import json
import re

import chardet

from games.imports.readers.cells import key
from games.imports.readers.results import Reading, Unreadable, shown

FORMATS = "Save it as CSV or xlsx, or export JSON from BG Stats."
NOT_TEXT = f"This file is not text, or it is damaged or cut short. {FORMATS}"
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
CODE_PAGES = {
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
_CHARDETS_NAMES = {"mac-roman": "mac_roman", "big5hkscs": "cp950"}
_MOST_WORDS = 2000  # more than a league has players
_WORD = re.compile(rb'[^,;\t\r\n"/]{1,200}')


def decode(content: bytes, reading: Reading) -> tuple[str, "CodePages | None"]:
    """The file's text. If it is not Unicode, that is a trial, and its code page must be settled."""
    if (encoding := reading.answers.get("encoding", "")) not in _WIDE:
        encoding = json.detect_encoding(content)  # which UTF, by the first four bytes
    if (text := _text(content, encoding)) is not None:
        return text, None
    if encoding in _WIDE:
        raise Unreadable(NOT_TEXT)
    content = content.removeprefix(codecs.BOM_UTF8)  # or a code page would spell it as letters
    code_pages = CodePages(content, reading)
    return _text(content, code_pages.tried) or "", code_pages


def _text(content: bytes, encoding: str) -> str | None:
    try:
        return content.decode(encoding).replace("\ufeff", "").rstrip("\0\x1a")
    except UnicodeDecodeError:
        return None


class CodePages:
    """Those that can read every byte of a file, so that no letter is lost."""

    def __init__(self, content: bytes, reading: Reading) -> None:
        self.reading = reading
        words = (word[0].strip() for word in _WORD.finditer(content) if not word[0].isascii())
        self.words = list(dict.fromkeys(words))[:_MOST_WORDS]
        self.found = {page: self._players_in(page) for page in CODE_PAGES if _text(content, page)}
        sample = b" ".join(self.words)
        guess = chardet.detect(sample, include_encodings=CODE_PAGES, compat_names=False)["encoding"]
        first = _CHARDETS_NAMES.get(guess or "", guess)
        self.likeliest = sorted(self.found, key=lambda page: (-self.found[page], page != first))
        self.tried = self.likeliest[0]
        if reading.answers.get("encoding") in self.found:
            self.tried = reading.answers["encoding"]
        elif self.found.get("cp1252") == self.found[self.tried] > 0:
            self.tried = "cp1252"  # many spell Zoë alike, and a £5 beside her must not become Ł5

    def _players_in(self, page: str) -> int:
        text = b"\n".join(self.words).decode(page, "replace").casefold()
        return sum(name in text for name in self.reading.known_names if not name.isascii())

    def settle(self) -> Reading:
        """The reading of the trial, if that stands. Otherwise one that holds only the question."""
        reading = self.reading
        players = [name for row in reading.games or reading.totals for name in row.players]
        accented = {key(name): name for name in players if not name.isascii()}
        names = [name.encode(self.tried, "replace") for name in accented.values()][:_MOST_WORDS]
        # With no players yet nothing can be saved, so other questions may come first.
        is_evident = self._are_players(names) if players else self.found[self.tried] > 0
        telling = b", ".join(sorted(names or self.words, key=self._how_telling, reverse=True)[:3])
        spelled = {page: shown(telling.decode(page, "replace")) for page in self.likeliest}
        options = {page: f"{spelled[page]}, {CODE_PAGES[page]}" for page in spelled}
        text = "The file is not Unicode. Which of these spells its names right?"
        if not reading.ask("encoding", text, options, self.tried if is_evident else None):
            return Reading(reading.answers, questions=reading.questions[-1:])
        reading.notices.append(f"The text was read as {CODE_PAGES[self.tried]}.")
        return reading

    def _are_players(self, names: list[bytes]) -> bool:
        """Whether the trial spells them all as players, and no other as different players."""
        keys = {page: {key(n.decode(page, "replace")) for n in names} for page in self.found}
        fitting = [each for each in keys.values() if each and each <= self.reading.known_names]
        return bool(fitting) and all(each == keys[self.tried] for each in fitting)

    def _how_telling(self, word: bytes) -> tuple[bool, int]:
        """New names are shown first, and then those that the code pages disagree on most."""
        ways = {key(word.decode(page, "replace")) for page in self.found}
        return ways.isdisjoint(self.reading.known_names), len(ways)
