"""Drawing the card. No Django here: facts in, PNG out."""

import io
import logging
import math
import unicodedata
from dataclasses import dataclass
from datetime import date
from functools import cache

from PIL import Image, ImageDraw

from standings.card import lettering
from standings.rules.periods import Period

logger = logging.getLogger(__name__)

WIDTH, HEIGHT = 1200, 630
GROUND, RAY, GOLD, CREAM = "#10261f", "#17362b", "#f2c14e", "#f7f1e3"
SHADE, RUBY, SAGE = "#c9962a", "#c8452f", "#a9c4b5"
LEFT, ROOM = 500, 630
NAME_SIZES = (150, 132, 116, 102, 90, 80, 70, 62, 54, 48, 42, 36, 30)
NAME_MIDDLE, NAME_HEIGHT = 296, 200
LINE_HEIGHT = 1.2


@dataclass(frozen=True)
class Card:
    league: str
    king: str | None  # None while the throne is empty
    week: date
    wins: int = 0
    losses: int = 0

    @property
    def record(self) -> str:
        if self.king is None:
            return "The worst record wins it"
        if not self.wins + self.losses:
            return "Crowned without playing"
        return f"Won {self.wins} · Lost {self.losses}"

    @property
    def undrawable(self) -> list[str]:
        """The characters that this machine has no font for, or cannot shape."""
        return list(dict.fromkeys(lettering.undrawable(f"{self.king or ''} {self.league}")))


def render(card: Card) -> bytes:
    if card.undrawable:
        logger.warning(
            "A coronation card has characters that this machine cannot draw. "
            "Install the Noto fonts and FriBiDi, and restart: see docs/announcements.md."
        )
    image = _backdrop().copy()
    league = _shorten(_legible(card.league) or "Spoof League", 32)
    lettering.draw(image, LEFT, 104, league, 32, SAGE)
    title = "ALL HAIL THE SPOOF KING" if card.king else "THE THRONE IS EMPTY"
    lettering.draw(image, LEFT, 166, title, 46, GOLD)
    if king := _legible(card.king or "Who will be Spoof King?"):
        size, lines = fit(king)
        baseline = NAME_MIDDLE + size * (0.36 - LINE_HEIGHT * (len(lines) - 1) / 2)
        for index, line in enumerate(lines):
            lettering.draw(image, LEFT, baseline + index * size * LINE_HEIGHT, line, size, CREAM)
    else:
        lettering.draw(image, LEFT, 300, "You know who", 84, CREAM)
        lettering.draw(image, LEFT, 360, "(this server has no font for the name)", 28, SAGE)
    ImageDraw.Draw(image).rectangle((LEFT, 420, LEFT + 96, 425), fill=GOLD)
    lettering.draw(image, LEFT, 494, _shorten(card.record, 50), 50, CREAM)
    lettering.draw(image, LEFT, 548, Period.week(card.week).title, 30, SAGE)
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def fit(name: str) -> tuple[int, list[str]]:
    """The largest setting of a name. A word is broken only if the name would be tiny otherwise."""
    for pieces, glue, smallest in ((name.split(), " ", 42), (lettering.clusters(name), "", 0)):
        for size in (size for size in NAME_SIZES if size >= smallest):
            lines = _wrap(pieces, glue, size)
            if lines and len(lines) * size * LINE_HEIGHT <= NAME_HEIGHT:
                return size, lines
    return NAME_SIZES[-1], [_shorten(name, NAME_SIZES[-1])]


def _wrap(pieces: list[str], glue: str, size: int) -> list[str] | None:
    lines: list[str] = []
    for piece in pieces:
        if lines and lettering.width(lines[-1] + glue + piece, size) <= ROOM:
            lines[-1] += glue + piece
        elif lettering.width(piece, size) <= ROOM:
            lines.append(piece)
        else:
            return None
    return [line.strip() for line in lines]


def _legible(text: str) -> str:
    """A name survives the loss of an emoji. With a letter missing it is not the name at all."""
    missing = lettering.undrawable(text)
    if any(unicodedata.category(cluster[0])[0] in "LN" for cluster in missing):
        return ""
    kept = "".join(cluster for cluster in lettering.clusters(text) if cluster not in missing)
    return " ".join(kept.split())


def _shorten(text: str, size: int) -> str:
    kept = lettering.clusters(text)
    while lettering.width(text, size) > ROOM:
        kept.pop()
        text = "".join(kept).rstrip() + "…"
    return text


@cache
def _backdrop() -> Image.Image:
    """Drawn at twice the size and reduced, since Pillow does not smooth the edges of shapes."""
    image = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT), GROUND)
    pen = ImageDraw.Draw(image)
    x, y = 530, HEIGHT
    rays = Image.new("L", image.size)
    for angle in range(0, 360, 20):
        circle = (x - 1500, y - 1500, x + 1500, y + 1500)
        ImageDraw.Draw(rays).pieslice(circle, angle, angle + 10, fill=255)
    fade = Image.new("L", image.size, 255)
    fade.paste(Image.radial_gradient("L").resize((3000, 3000)), (x - 1500, y - 1500))
    image.paste(RAY, mask=rays)
    image.paste(GROUND, mask=fade.point(lambda level: min(255, level * 3 // 2)))
    for dx, dy, reach in ((-300, -370, 34), (290, -400, 46), (350, 300, 28), (-330, 350, 40)):
        points = [(reach if step % 2 == 0 else reach / 4, step * math.pi / 4) for step in range(8)]
        pen.polygon([(x + dx + r * math.cos(a), y + dy + r * math.sin(a)) for r, a in points], GOLD)
    crown = _crown().rotate(8, Image.Resampling.BICUBIC)
    image.paste(crown, (x - crown.width // 2, y - crown.height // 2), crown)
    pen.rounded_rectangle((40, 40, 2 * WIDTH - 40, 2 * HEIGHT - 40), 36, outline=GOLD, width=6)
    return image.reduce(2)


def _crown() -> Image.Image:
    image = Image.new("RGBA", (900, 900), GOLD + "00")
    pen = ImageDraw.Draw(image)

    def ball(x: int, y: int, radius: int, ink: str) -> None:
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), ink)

    pen.polygon([(230, 600), (290, 290), (450, 540), (610, 290), (670, 600)], SHADE)
    pen.polygon(
        [(190, 620), (120, 300), (320, 470), (450, 200), (580, 470), (780, 300), (710, 620)], GOLD
    )
    for x, y in ((290, 284), (610, 284)):
        ball(x, y, 24, SHADE)
    for x, y in ((120, 292), (450, 192), (780, 292)):
        ball(x, y, 38, GOLD)
    pen.polygon([(450, 420), (500, 495), (450, 570), (400, 495)], RUBY)
    pen.rectangle((190, 604, 710, 630), SHADE)
    pen.rounded_rectangle((165, 622, 735, 722), 26, GOLD)
    for x in (300, 450, 600):  # the three coins of the game
        ball(x, 672, 32, SHADE)
        ball(x, 672, 23, CREAM)
    return image
