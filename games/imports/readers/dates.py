"""Dates and times as people and spreadsheets write them.

dateutil is of no use here: it fills in missing parts, and swaps day and month value by value.
"""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache

from games.imports.readers.results import NotAGame, Reading, shown

# English, German, French, Spanish, Italian, Dutch and Portuguese, without accents.
MONTH_NAMES = (
    "january januar janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
MONTHS = {
    short: number
    for number, names in enumerate(MONTH_NAMES, 1)
    for name in names.split()
    for short in (name, name[:3], name[:4])
    if short != "jui"  # juin or juillet
}
WEEKDAY = re.compile(r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?", re.IGNORECASE)
FILLER = re.compile(rf"{WEEKDAY.pattern}|st|nd|rd|th|er|of|the|at|de|t|[年月日]")
CLOCK = re.compile(
    r"(?<![\d:])(?P<hour>\d{1,2})"
    r"(?:[:h](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
    r"|(?=\s?[ap]\.?m\b))"
    r"(?:\s?(?P<half>[ap])\.?m\b\.?)?"
    rf"(?:\s?(?!(?:{'|'.join(MONTHS)}|{FILLER.pattern})\b)(?P<zone>z|[a-z]{{1,3}}[tc])\b)?"
    r"(?:\s?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?"
    r"(?::(?P<seconds>\d\d))?(?![\d/.-]))?"
    r"(?:\s?[(\[][^)\]]*[)\]])?",
    re.ASCII,
)
DOTTED_TIME = re.compile(r"(^|\d\d,? )(\d?\d)\.(\d\d(?: ?[ap]m)?)$")
ISO = re.compile(
    r"\d{4}-\d\d-\d\d(?P<time>[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?"
    r"|\d{8}(?P<compact>T\d{4}(\d\d)?(Z|[+-]\d{4})?)",
    re.ASCII,
)
NUMBER = re.compile(r"(\d+)(?:[.,](\d+))?", re.ASCII)
TOKEN = re.compile(r"[0-9]+|[^\W0-9]+")
SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001 (wall-clock time)
SERIALS = range(25_569, 73_051)  # 1970 to 2099
LEAP_YEAR = 2000  # in which to read a date until its year is known
ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}


@lru_cache(maxsize=16)  # the rows of one game, or one night, repeat a date
def read_when(
    text: str, order: str | None, zone: tzinfo, clock: str = "", year: int | None = None
) -> date | datetime:
    """A date, or a datetime if `text` or the `clock` beside it has a time.

    `year` is for a date that has none.
    """
    if not text:
        raise NotAGame("There is no date.")
    try:
        when = _parse(text, order, zone, year)
    except (ValueError, OverflowError):
        raise NotAGame(_complaint(text, order, year)) from None
    if clock and not isinstance(when, datetime):
        try:
            when = _on_day(when, clock, zone)
        except (ValueError, OverflowError):
            raise NotAGame(f"{shown(clock)} is not a time. Write it like 21:30.") from None
    return when


def looks_like_date(text: str) -> bool:
    """Written like a date, whether or not there is such a day."""
    if not 4 < len(text) < 80:
        return False
    if number := NUMBER.fullmatch(text):
        return _from_number(number) is not None
    return bool(ISO.fullmatch(text)) or len(_parts(text)) == 3


def lacks_year(text: str) -> bool:
    """A day and a month alone, such as 18 Dec or 18/12."""
    if ISO.fullmatch(text) or len(_parts(text)) == 3:
        return False
    parts = _parts_in(text, LEAP_YEAR)
    return any(_day_or_none(parts, order) for order in ("dmy", "mdy"))


def looks_like_day(text: str) -> bool:
    """A date, with or without its year. 10-4 and 2.05 may as well be a score and a price."""
    return looks_like_date(text) or (not re.fullmatch(r"\d+[-–.,]\d+", text) and lacks_year(text))


def looks_like_time(text: str) -> bool:
    return bool(CLOCK.fullmatch(_plain(text)) or re.fullmatch(r"0[.,][0-9]+", text))


def settle_order(
    cells: Iterable[tuple[int, str]], reading: Reading, year: int | None = None
) -> str | None:
    """Day or month first? The whole column decides, or else the question is left open.

    Each of `cells` is a row's number and its date.
    """
    only: dict[str, str] = {}  # an example that reads in this order alone
    either = ""
    firsts, lasts, may_be_year_first = set(), set(), True
    seen = set()
    for number, text in cells:
        if ISO.fullmatch(text) or not _needs_order(parts := _parts_in(text, year)) or parts in seen:
            continue
        seen.add(parts)
        days = {order: _day_or_none(parts, order) for order in ORDERS}
        firsts.add(parts[0])
        lasts.add(parts[2])
        may_be_year_first &= days["ymd"] is not None
        if days["dmy"] and days["mdy"]:
            if days["dmy"] != days["mdy"] and not either:
                either = f"{shown(text)} in row {number}"
        elif (order := "dmy" if days["dmy"] else "mdy") not in only and days[order]:
            only[order] = f"{shown(text)} in row {number}"
    if not firsts:
        return None
    options = {"dmy": "Day first: 31/12/2025", "mdy": "Month first: 12/31/2025"}
    evident = None
    if may_be_year_first and len(lasts) > max(len(firsts), 2) - (len(firsts) == 1):
        options["ymd"] = "Year first: 25/12/31"
        text = "These dates may have the year first or last. Which order are they in?"
    elif len(only) == 2:
        text = (
            f"The dates disagree: {only['dmy']} has the day first, and {only['mdy']} the month. "
            "Which order is right?"
        )
    elif either and not only:
        text = f"Nothing in the file tells day from month, as in {either}. Which comes first?"
    else:
        text, evident = "Order of day and month", next(iter(only), "dmy")
    return reading.ask("date_order", text, options, evident)


def _parse(text: str, order: str | None, zone: tzinfo, year: int | None) -> date | datetime:
    if iso := ISO.fullmatch(text):
        has_time = iso["time"] or iso["compact"]
        return datetime.fromisoformat(text) if has_time else date.fromisoformat(text)
    if (number := NUMBER.fullmatch(text)) and (when := _from_number(number)):
        return when
    day = _day(_parts_in(text, year), order)
    clock = None if number else CLOCK.search(_plain(text))
    return _at(day, clock, zone) if clock else day


def _from_number(number: re.Match[str]) -> date | datetime | None:
    """A spreadsheet's count of days, 20260302, or Unix time in seconds or milliseconds."""
    whole, fraction = number[1], float(f"0.{number[2] or 0}")
    if len(whole) == 5 and int(whole) in SERIALS:
        when = SPREADSHEET_EPOCH + timedelta(int(whole), round(fraction * 86_400))
        return when if fraction else when.date()
    if len(whole) == 8 and whole.startswith(("19", "20")):
        return _day_or_none((whole[:4], whole[4:6], whole[6:]), None)
    if len(whole) in (10, 13) and whole.startswith("1"):
        since = timedelta(seconds=int(whole[:10]), milliseconds=int(whole[10:] or 0))
        return datetime.fromisoformat("1970-01-01T00:00Z") + since
    return None


def _plain(text: str) -> str:
    """Lower case, with plain spaces, digits and dashes, and no accents."""
    text = text[:100].lower()
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", re.sub("[‐-―−]", "-", text))
        text = "".join(char for char in letters if not unicodedata.combining(char))
    return DOTTED_TIME.sub(r"\1\2:\3", " ".join(text.split()))


@lru_cache(maxsize=1024)
def _parts(text: str) -> tuple[str, ...]:
    """The numbers and the month name in a date, or nothing if it holds anything else."""
    plain = CLOCK.sub(" ", _plain(text), count=1)
    parts = tuple(token for token in TOKEN.findall(plain) if not FILLER.fullmatch(token))
    names = [part for part in parts if not (part.isascii() and part.isdigit())]
    if len(names) > 1 or any(name not in MONTHS for name in names) or re.search("[;|:]", plain):
        return ()
    return parts if all(len(part) <= 4 or part in names for part in parts) else ()


def _parts_in(text: str, year: int | None) -> tuple[str, ...]:
    """The parts of a date, with the year added if it has none."""
    if year is None:
        return _parts(text)
    if re.fullmatch(r"\d\d?\.\d\d", text):
        text += "."  # or it would be a time
    elif NUMBER.fullmatch(text):
        return ()
    parts = _parts(text)
    has_no_year = len(parts) == 2 and all(len(part) <= 2 or part in MONTHS for part in parts)
    return (*parts, str(year)) if has_no_year else parts


def _needs_order(parts: tuple[str, ...]) -> bool:
    return len(parts) == 3 and len(parts[0]) <= 2 and all(part.isdigit() for part in parts)


def _day(parts: tuple[str, ...], order: str | None) -> date:
    if len(parts) != 3:
        raise ValueError
    if named := [part for part in parts if part in MONTHS]:
        month = str(MONTHS[named[0]])
        day, year = (part for part in parts if part not in MONTHS)
        if len(day) == 4:
            day, year = year, day
    else:
        by_letter = dict(zip(order or "" if _needs_order(parts) else "ymd", parts, strict=True))
        year, month, day = (by_letter[letter] for letter in "ymd")
    if len(year) == 2:
        year = ("19" if year >= "69" else "20") + year
    if len(year) != 4:
        raise ValueError
    return date(int(year), int(month), int(day))


def _day_or_none(parts: tuple[str, ...], order: str | None) -> date | None:
    try:
        return _day(parts, order)
    except ValueError:
        return None


def _on_day(day: date, clock: str, zone: tzinfo) -> datetime:
    if (number := NUMBER.fullmatch(clock)) and number[1] == "0" and len(number[2] or "") != 2:
        seconds = round(float(f"0.{number[2] or 0}") * 86_400)
        return datetime.combine(day, time()) + timedelta(seconds=seconds)
    if not (match := CLOCK.fullmatch(_plain(clock))):
        raise ValueError
    return _at(day, match, zone)


def _at(day: date, clock: re.Match[str], zone: tzinfo) -> datetime:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    micro = int((clock["fraction"] or "").ljust(6, "0")[:6])
    when = datetime.combine(
        day, time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), micro)
    )
    if clock["sign"] or clock["zone"] in ("z", "utc", "gmt"):
        units = {unit: int(clock[unit] or 0) for unit in ("hours", "minutes", "seconds")}
        offset = timedelta(**units)
        return when.replace(tzinfo=timezone(-offset if clock["sign"] == "-" else offset))
    if not clock["zone"]:
        return when
    # An abbreviation such as CST means several zones, so only the league's own will do.
    for fold in (0, 1):
        local = when.replace(tzinfo=zone, fold=fold)
        if (local.tzname() or "").lower() == clock["zone"]:
            return when.replace(tzinfo=timezone(local.utcoffset() or timedelta()))
    raise ValueError


def _complaint(text: str, order: str | None, year: int | None) -> str:
    parts = _parts_in(text, year)
    if len(parts) == 2:
        return f"The date {shown(text)} needs a day, a month and a year."
    if _day_or_none(parts, order):
        return f"The time or time zone in {shown(text)} is unknown. Write it like 21:30+01:00."
    if len(parts) == 3:
        how = f" with the {ORDERS[order].lower()}" if order and _needs_order(parts) else ""
        return f"There is no such date as {shown(text)}{f' in {year}' if year else ''}{how}."
    return f"{shown(text)} is not a date. Write it like 2026-03-31."
