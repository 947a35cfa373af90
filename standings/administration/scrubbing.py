"""Taking a person's names out of free text, in any script, and leaving every other word alone."""

from calendar import month_abbr, month_name
from collections.abc import Iterable
from unicodedata import normalize

import regex

from spoofleague.leagues.text import NOTE_LENGTH, name_key

# Where words run together or take particles, a name has no word's edge: Thai to Myanmar, Khmer,
# and Chinese, Japanese and Korean.
UNSPACED = r"\u0e00-\u109f\u1780-\u17ff\u2e80-\ud7af\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
LETTER = rf"[^\W{UNSPACED}]"  # to `regex`, accents and Indic vowel signs are letters too
_MONTHS = "|".join([*month_abbr[1:], *month_name[1:]])
# A player called Jan or May is not meant by "5 Jan 2026", or by "5 Jan – 11 Jan 2026".
_MONTH_OF_A_DATE = rf"(?<=\b\d\d? )(?:{_MONTHS}) (?:\d{{4}}|–)"


def _key(name: str) -> str:
    return name_key(name).replace("’", "'")


def _however_typed(name: str) -> str:
    words = (regex.sub("['’]", "['’]", regex.escape(word)) for word in name.split())
    return r"\s+".join(words)


class Scrubber:
    """Replaces whole names only. It leaves "Ann Lee" alone when it is Ann who is going, and a
    name that they once had if it is now somebody else's."""

    def __init__(self, names: Iterable[str], others: Iterable[str], stand_in: str) -> None:
        staying = {_key(name): name for name in [*others, stand_in]}
        going = {_key(name): name for name in names if _key(name) not in staying}
        longer = [name for key, name in staying.items() if any(part in key for part in going)]
        spellings = sorted([*going.values(), *longer, stand_in], key=len, reverse=True)
        choices = "|".join(map(_however_typed, spellings))
        whole_name = rf"(?<!{LETTER})(?!{_MONTH_OF_A_DATE})(?:{choices})(?!{LETTER})"
        self.pattern = regex.compile(whole_name, regex.IGNORECASE)
        self.going, self.stand_in = going, stand_in

    def __call__(self, text: str, limit: int = NOTE_LENGTH) -> str:
        """Where the stand-in would take the text past its limit, an ellipsis stands instead."""
        composed = normalize("NFC", text)  # as names are stored
        scrubbed = self._replaced(composed, self.stand_in)
        if scrubbed == composed:
            return text
        return scrubbed if len(scrubbed) <= limit else self._replaced(composed, "…")

    def _replaced(self, text: str, by: str) -> str:
        return self.pattern.sub(lambda name: by if _key(name[0]) in self.going else name[0], text)
