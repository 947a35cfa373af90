"""Setting a line of text in any script.

Pillow shapes text in one font. This cuts a line into runs of one font and one direction, and puts
the runs in reading order.
"""

import unicodedata
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Any

import regex
from bidi import get_display
from bidi.algorithm import reorder_resolved_levels
from fontTools.unicodedata import script
from PIL import Image, ImageDraw, features

from standings.sharing import typefaces
from standings.sharing.typefaces import Typeface

# Joiners and variation selectors steer the shaping, and need no glyph of their own.
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\p{Variation_Selector}]")
_EMOJI = regex.compile(r"\p{Emoji}\uFE0F|\p{Emoji_Presentation}|(?![©®™])\p{Extended_Pictographic}")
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
    found = regex.findall(r"\X", unicodedata.normalize("NFC", text))
    return [cluster for cluster in found if _INVISIBLE.sub("", cluster)]


def undrawable(text: str) -> list[str]:
    return [cluster for cluster in clusters(text) if _typeface(cluster) is None]


def runs(text: str) -> list[Run]:
    """From left to right. What cannot be drawn is left out: ask `undrawable` first."""
    drawable = [(cluster, face) for cluster in clusters(text) if (face := _typeface(cluster))]
    levels = _bidi_levels([cluster[0] for cluster, _ in drawable])
    line: list[dict[str, Any]] = []
    for (face, level), group in groupby(
        zip(drawable, levels, strict=True), key=lambda each: (each[0][1], each[1])
    ):
        run = Run("".join(cluster for (cluster, _), _ in group), face, level % 2 == 1)
        line.append({"run": run, "level": level, "orig": None})
    reorder_resolved_levels({"chars": line}, debug=False)  # each run moves as one character would
    return [placed["run"] for placed in line]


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


def _typeface(cluster: str) -> Typeface | None:
    visible, is_emoji = _INVISIBLE.sub("", cluster), bool(_EMOJI.match(cluster))
    is_composed = visible != cluster or (is_emoji and len(cluster) > 1)
    if not can_shape() and (is_composed or script(cluster[0]) not in UNSHAPED):
        return None
    return typefaces.find(visible, emoji=is_emoji)


def _bidi_levels(characters: list[str]) -> list[int]:
    """Odd is right to left.

    Only python-bidi's Rust half pairs brackets, and it gives levels only in its debug report,
    one for each byte of UTF-8.
    """
    report = get_display("".join(characters), debug=True)
    levels = regex.findall(r"Level\(\n\s*(\d+)", str(report))
    ends = accumulate(len(character.encode()) for character in characters)
    return [int(levels[end - 1]) for end in ends]
