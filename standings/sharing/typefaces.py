"""Finding a font for each character: the one that we ship, and then the machine's."""

import os
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from fontTools import unicodedata
from fontTools.ttLib import TTFont
from PIL import ImageFont

BUNDLED = Path(__file__).parent / "fonts" / "NotoSans-Bold.ttf"
FONT_FOLDERS = [
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
]
# Parts of file names, of fonts that cover many scripts well.
BROAD = ("notosanscjk", "notosans-", "dejavusans-bold.", "hiragino", "msyh", "malgun", "nirmala")
EMOJI = ("coloremoji", "color emoji", "seguiemj")
# LastResort covers everything, with boxes.
UNWANTED = ("italic", "oblique", "lastresort")
# Colour emoji are bitmaps, which open only at a size that they were drawn in.
BITMAP_SIZES = (109, 160, 96)


@dataclass(frozen=True)
class Typeface:
    path: Path
    bitmap_size: int | None = None

    def covers(self, characters: str) -> bool:
        return _characters(self.path).issuperset(map(ord, characters))

    def at(self, size: int) -> ImageFont.FreeTypeFont:
        return _open(self.path, self.bitmap_size or size)


@lru_cache(maxsize=4096)
def find(characters: str, *, emoji: bool) -> Typeface | None:
    """The best font that has all these characters. Files are read only until one is found."""
    if not emoji and Typeface(BUNDLED).covers(characters):
        return Typeface(BUNDLED)
    script = unicodedata.script_name(unicodedata.script(characters[0])).replace(" ", "").lower()
    liked = (*EMOJI, *BROAD) if emoji else (f"notosans{script}-", script, *BROAD)

    def preference(path: Path) -> tuple[int, bool, bool]:
        name = path.name.lower()
        place = next((place for place, part in enumerate(liked) if part in name), len(liked))
        return place, "sans" not in name, "bold" not in name

    for path in [*sorted(installed(), key=preference), BUNDLED]:
        if Typeface(path).covers(characters) and (typeface := _usable(path)):
            return typeface
    return None


@cache
def installed() -> list[Path]:
    return sorted(
        Path(folder, name)
        for root in FONT_FOLDERS
        for folder, _, names in os.walk(os.path.expanduser(os.path.expandvars(root)))
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc"))
        and not any(part in name.lower() for part in UNWANTED)
    )


def _usable(path: Path) -> Typeface | None:
    for bitmap_size in (None, *BITMAP_SIZES):
        typeface = Typeface(path, bitmap_size)
        try:
            typeface.at(50)
        except OSError:
            continue
        return typeface
    return None


@cache
def _characters(path: Path) -> frozenset[int]:
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            if "COLR" in font and font["COLR"].version > 0:  # Pillow draws these blank
                return frozenset()
            return frozenset(font.getBestCmap() or ())
    except Exception:  # a damaged font fails in any of a dozen ways, and is simply passed over
        return frozenset()


@lru_cache(maxsize=32)
def _open(path: Path, size: int) -> ImageFont.FreeTypeFont:
    # Not truetype(), which on failure searches the machine for a namesake.
    return ImageFont.FreeTypeFont(path, size)
