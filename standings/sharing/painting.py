"""What all the pictures have in common: the colours, the emblems, and names that must fit."""

import io
import logging
import math
import unicodedata
from bisect import bisect_left

from PIL import Image, ImageDraw

from standings.sharing import lettering

logger = logging.getLogger(__name__)

GROUND, RAY, GOLD, CREAM = "#10261f", "#17362b", "#f2c14e", "#f7f1e3"
SHADE, RUBY, SAGE = "#c9962a", "#c8452f", "#a9c4b5"
_WOOD, _GRAIN = "#c98d4b", "#a86c2f"


def warn_of(undrawable: list[str]) -> None:
    if undrawable:
        logger.warning(
            "A picture has characters that this machine cannot draw. "
            "Install the Noto fonts and FriBiDi, and restart: see docs/sharing.md."
        )


def legible(text: str) -> str:
    """A name survives the loss of an emoji. With a letter missing it is not the name at all."""
    missing = lettering.undrawable(text)
    if any(unicodedata.category(cluster[0])[0] in "LN" for cluster in missing):
        return ""
    kept = "".join(cluster for cluster in lettering.clusters(text) if cluster not in missing)
    return " ".join(kept.split())


def shortened(text: str, size: int, room: float) -> str:
    if lettering.width(text, size) <= room:
        return text
    clusters = lettering.clusters(text)

    def cut(kept: int) -> str:
        return "".join(clusters[:kept]).rstrip() + "…"

    too_many = bisect_left(
        range(len(clusters)), True, lo=1, key=lambda kept: lettering.width(cut(kept), size) > room
    )
    return cut(too_many - 1)


def shine(image: Image.Image, x: int, y: int, reach: int) -> None:
    """Rays from a point, which fade into the ground."""
    rays = Image.new("L", image.size)
    for angle in range(0, 360, 20):
        circle = (x - reach, y - reach, x + reach, y + reach)
        ImageDraw.Draw(rays).pieslice(circle, angle, angle + 10, fill=255)
    fade = Image.new("L", image.size, 255)
    fade.paste(Image.radial_gradient("L").resize((2 * reach, 2 * reach)), (x - reach, y - reach))
    image.paste(RAY, mask=rays)
    image.paste(GROUND, mask=fade.point(lambda level: min(255, level * 3 // 2)))


def sparkle(image: Image.Image, x: int, y: int, reach: int) -> None:
    points = [(reach if step % 2 == 0 else reach / 4, step * math.pi / 4) for step in range(8)]
    ImageDraw.Draw(image).polygon(
        [(x + r * math.cos(a), y + r * math.sin(a)) for r, a in points], GOLD
    )


def crown() -> Image.Image:
    """Tilted, in a clear square of 900 pixels."""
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
    return image.rotate(8, Image.Resampling.BICUBIC)


def cup() -> Image.Image:
    """Likewise."""
    image = Image.new("RGBA", (900, 900), GOLD + "00")
    pen = ImageDraw.Draw(image)
    for left in (130, 530):  # the handles
        pen.ellipse((left, 200, left + 240, 450), outline=SHADE, width=40)
    pen.rectangle((410, 520, 490, 690), SHADE)
    pen.rounded_rectangle((250, 160, 650, 570), 198, GOLD, corners=(False, False, True, True))
    pen.rounded_rectangle((225, 130, 675, 180), 22, SHADE)
    pen.polygon([(450, 260), (505, 345), (450, 430), (395, 345)], RUBY)
    pen.rounded_rectangle((270, 670, 630, 780), 26, GOLD)
    for x in (350, 450, 550):
        pen.circle((x, 725), 32, SHADE)
        pen.circle((x, 725), 23, CREAM)
    return image.rotate(8, Image.Resampling.BICUBIC)


def spoon() -> Image.Image:
    """Likewise."""
    image = Image.new("RGBA", (900, 900), _WOOD + "00")
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((408, 340, 492, 880), 40, _WOOD)
    pen.ellipse((305, 20, 595, 410), _WOOD)
    pen.ellipse((350, 68, 550, 345), _GRAIN)
    pen.circle((450, 825), 16, GROUND)
    for side in (-1, 1):  # a ribbon
        pen.polygon([(450, 500), (450 + side * 140, 435), (450 + side * 140, 565)], RUBY)
    pen.circle((450, 500), 36, GOLD)
    return image.rotate(-28, Image.Resampling.BICUBIC)


def as_png(image: Image.Image) -> bytes:
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
