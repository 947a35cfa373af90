"""Setting a line of text in any script.

Pillow shapes text in one font. This cuts a line into runs of one font and one direction, and puts
the runs in reading order.
"""

import unicodedata
from dataclasses import dataclass
from itertools import groupby

from fontTools.unicodedata import script
from PIL import Image, ImageDraw, features

from standings.card import typefaces
from standings.card.typefaces import Typeface

JOINER = "\N{ZERO WIDTH JOINER}"
AS_EMOJI = "\N{VARIATION SELECTOR-16}"
# Scripts that are legible when their letters are simply set side by side, left to right.
UNSHAPED = {"Zyyy", "Latn", "Grek", "Cyrl", "Armn", "Geor", "Ethi", "Hani", "Hira", "Kana", "Hang"}


@dataclass(frozen=True)
class Run:
    text: str
    typeface: Typeface
    right_to_left: bool

    @property
    def direction(self) -> str | None:
        if not can_shape():
            return None
        return "rtl" if self.right_to_left else "ltr"

    def width(self, size: int) -> float:
        font = self.typeface.at(size)
        return font.getlength(self.text, direction=self.direction) * size / font.size


def can_shape() -> bool:
    """Pillow shapes text only where it finds the FriBiDi library."""
    return bool(features.check_feature("raqm"))


def clusters(text: str) -> list[str]:
    """What a reader takes for single characters: a letter with its marks, a flag, a family."""
    found: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        if found and _continues(found[-1], character):
            found[-1] += character
        elif _visible(character):
            found.append(character)
    return found


def undrawable(text: str) -> list[str]:
    return [cluster for cluster in clusters(text) if _typeface(cluster) is None]


def runs(text: str) -> list[Run]:
    """From left to right. What cannot be drawn is left out: ask `undrawable` first."""
    drawable = [(cluster, face) for cluster in clusters(text) if (face := _typeface(cluster))]
    levels = _levels([cluster for cluster, _ in drawable])
    ordered = [
        (level, Run("".join(cluster for (cluster, _), _ in group), face, level % 2 == 1))
        for (face, level), group in groupby(
            zip(drawable, levels, strict=True), key=lambda each: (each[0][1], each[1])
        )
    ]
    return [run for _, run in _reverse_from(1, _reverse_from(2, ordered))]


def width(text: str, size: int) -> float:
    return sum(run.width(size) for run in runs(text))


def draw(image: Image.Image, left: float, baseline: float, text: str, size: int, ink: str) -> None:
    for run in runs(text):
        font = run.typeface.at(size)
        scale = size / font.size
        margin = int(font.size)
        tile = Image.new(
            "RGBA", (int(run.width(size) / scale) + 2 * margin, 3 * margin), ink + "00"
        )
        ImageDraw.Draw(tile).text(
            (margin, 2 * margin),
            run.text,
            fill=ink,
            font=font,
            anchor="ls",
            direction=run.direction,
            embedded_color=True,
        )
        tile = tile.resize((round(tile.width * scale), 3 * size), Image.Resampling.LANCZOS)
        image.paste(tile, (round(left - size), round(baseline - 2 * size)), tile)
        left += run.width(size)


def _continues(cluster: str, character: str) -> bool:
    return (
        unicodedata.category(character) in {"Mn", "Mc", "Me", "Cf"}
        or "\U0001f3fb" <= character <= "\U0001f3ff"  # a skin tone
        or (cluster.endswith(JOINER) and _is_emoji(cluster) and _is_emoji(character + AS_EMOJI))
        or (len(cluster) == 1 and all("🇦" <= half <= "🇿" for half in cluster + character))
    )


def _visible(cluster: str) -> str:
    """Joiners and variation selectors steer the shaping, and need no glyph of their own."""
    return "".join(
        character
        for character in cluster
        if unicodedata.category(character) not in {"Cc", "Cf"}
        and not unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    )


def _is_emoji(cluster: str) -> bool:
    first = cluster[0]
    return (
        (AS_EMOJI in cluster and not first.isalpha())
        or "\U0001f000" <= first <= "\U0001faff"
        or ("☀" <= first <= "⭕" or "⌚" <= first <= "⏳")
    )


def _typeface(cluster: str) -> Typeface | None:
    if not can_shape() and (script(cluster[0]) not in UNSHAPED or _visible(cluster) != cluster):
        return None
    return typefaces.find(_visible(cluster), emoji=_is_emoji(cluster))


def _levels(line: list[str]) -> list[int]:
    """Unicode's bidirectional levels, less the explicit overrides. Odd is right to left."""
    kinds = [unicodedata.bidirectional(cluster[0]) for cluster in line]
    sides = [{"L": "L", "R": "R", "AL": "R"}.get(kind, "") for kind in kinds]
    base = latest = next(filter(None, sides), "L")
    numbers = set()
    for index, kind in enumerate(kinds):
        latest = sides[index] or latest
        between_digits = kind in {"CS", "ES"} and kinds[index - 1 : index + 2 : 2] == ["EN", "EN"]
        if kind in {"EN", "AN"} or between_digits:
            sides[index] = latest
            numbers.add(index)

    levels: list[int] = []
    open_brackets: list[int] = []
    for index, side in enumerate(sides):
        if not side:
            before = next(filter(None, reversed(sides[:index])), base)
            side = before if before == next(filter(None, sides[index:]), base) else base
        level = 1 if side == "R" else 0
        if (side, base) == ("L", "R") or (side == "R" and index in numbers):
            level = 2
        category = unicodedata.category(line[index][0])
        if category == "Ps":
            open_brackets.append(level)
        elif category == "Pe" and open_brackets:
            level = open_brackets.pop()
        levels.append(level)
    return levels


def _reverse_from(level: int, line: list[tuple[int, Run]]) -> list[tuple[int, Run]]:
    """Turn around each stretch of runs that are at this level or deeper."""
    turned: list[tuple[int, Run]] = []
    for deep, stretch in groupby(line, lambda each: each[0] >= level):
        turned += list(stretch)[:: -1 if deep else 1]
    return turned
