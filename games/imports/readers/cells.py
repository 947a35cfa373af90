"""Names and text inside one cell: how exports write them, and how imports read them back."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache

from spoofleague.leagues.text import name_key

JOINER = re.compile(r"([,;/&|\n，、；]|(?<!\S)(?:and|\+)(?!\S))", re.IGNORECASE)
QUOTED = re.compile(r'\s*+"((?:[^"]|"")++)"\s*+(?=$|[,;/&|\n，、；]|(?:and|\+)\s)', re.IGNORECASE)
DASHES = frozenset({"-", "--", "---", "‐", "‑", "‒", "–", "—", "―", "−"})
NOBODY = DASHES | {"n/a", "#n/a", "none", "null", "nan"}
FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")
_MONEY = r"(?:[A-Z]{0,2}\$|[£€¥₹₽₩₺₪]|kr|zł|kč|ft|fr|rs|chf|eur|euros?|gbp|usd|[dns][oek]k|pln)\.?"
_AMOUNT = re.compile(
    rf"(?:{_MONEY}\s?)?(?:(?P<units>[0-9]{{1,6}})|(?P<thousands>[1-9][0-9]{{0,2}})"
    # 1.200 and 1,200 may as well be a little over one, unless the cents follow.
    r"(?:[\s'’]|\.(?=...,)|,(?=...\.))(?P<hundreds>[0-9]{3}))"
    rf"(?:[.,](?P<cents>[0-9]{{1,2}})|[.,:][-–])?(?:\s?{_MONEY})?",
    re.IGNORECASE,
)
MOST_PIECES = 5  # in one name, such as "Tom, Dick and Harry"

key = lru_cache(maxsize=4096)(name_key)


def guard(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text in a CSV file as a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def join_names(names: Iterable[str]) -> str:
    """Names for one cell. Any that `split_names` might take apart goes in quotation marks."""
    return ", ".join(
        '"' + name.replace('"', '""') + '"'
        if JOINER.search(name) or '"' in name or name.casefold() in NOBODY
        else name
        for name in names
    )


def split_names(cell: str, known: Container[str] = ()) -> list[str]:
    """The names in a cell. One that holds a joiner stays whole if it is quoted or `known`."""
    if is_nobody(cell, known):
        return []
    names: list[str] = []
    run: list[str] = []  # unquoted pieces, with the joiner after each
    position = 0
    while position < len(cell):
        if quoted := QUOTED.match(cell, position):
            names += [*_rejoined(run, known), quoted[1].replace('""', '"').strip()]
            run, position = [], quoted.end()
        elif joiner := JOINER.search(cell, position):
            run += [cell[position : joiner.start()], joiner[0]]
            position = joiner.end()
        else:
            run += [cell[position:], ""]
            break
    return [name for name in names + _rejoined(run, known) if name]


def _rejoined(run: list[str], known: Container[str]) -> list[str]:
    if all(key(piece) in known for piece in run[::2]):
        return [piece.strip() for piece in run[::2]]
    names = []
    start = 0
    while start < len(run):
        end = start + 1
        for longer in range(min(len(run) - 1, start + 2 * MOST_PIECES - 1), end, -2):
            pieces = run[start:longer]
            whole = key("".join(pieces))
            if (
                pieces[0].strip()
                and pieces[-1].strip()
                and (whole in known or whole in NOBODY)
                and not all(key(piece) in known for piece in pieces[::2])
            ):
                end = longer
                break
        name = "".join(run[start:end]).strip()
        if not is_nobody(name, known):
            names.append(name)
        start = end + 1
    return names


def is_nobody(cell: str, known: Container[str] = ()) -> bool:
    """Empty, or a mark that people put in an empty seat."""
    return not cell or (cell.casefold() in NOBODY and key(cell) not in known)


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[#$£€+−-]?[\d.,]+ ?[%€]?", cell))


def cents(cell: str) -> int | None:
    """An amount of money, such as 2.50, £1,200.50, 1.200,50 € or 20 kr."""
    if not (amount := _AMOUNT.fullmatch(cell)):
        return None
    units = amount["units"] or amount["thousands"] + amount["hundreds"]
    return int(units + (amount["cents"] or "").ljust(2, "0"))


def whole(number: str) -> str:
    """3 for 3.0, as a spreadsheet may write it."""
    return re.sub(r"[.,]00?$", "", number[:100]) if number.endswith("0") else number[:100]


def looks_like_note(cell: str) -> bool:
    words = cell.split()
    return len(cell) > 40 or len(words) > 3 or (len(words) > 1 and cell.endswith(("!", "?")))
