"""Drawing the card of a king, a champion or a wooden spoon. No Django here: facts in, PNG out."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache

from PIL import Image, ImageDraw

from standings.rules.periods import Period
from standings.sharing import lettering, painting
from standings.sharing.painting import CREAM, GOLD, GROUND, SAGE, legible, shortened

WIDTH, HEIGHT = 1200, 630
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
            return "Long may they reign"
        return f"Won {self.wins} · Lost {self.losses}"

    @property
    def size(self) -> tuple[int, int]:
        return WIDTH, HEIGHT

    @property
    def description(self) -> str:
        return f"A gold crown. {self.king} is the Spoof King of {self.league}. {self.record}."

    @property
    def undrawable(self) -> list[str]:
        """The characters that this machine has no font for, or cannot shape."""
        return list(dict.fromkeys(lettering.undrawable(f"{self.king or ''} {self.league}")))


@dataclass(frozen=True)
class Trophy:
    league: str
    championship: str
    holder: str
    is_spoon: bool
    footnote: str

    @property
    def size(self) -> tuple[int, int]:
        return WIDTH, HEIGHT

    @property
    def headline(self) -> str:
        return "takes the wooden spoon" if self.is_spoon else "is the champion"

    @property
    def description(self) -> str:
        emblem = "A wooden spoon" if self.is_spoon else "A gold cup"
        return f"{emblem}. {self.holder} {self.headline}: {self.championship}, {self.league}."

    @property
    def undrawable(self) -> list[str]:
        words = f"{self.holder} {self.league} {self.championship}"
        return list(dict.fromkeys(lettering.undrawable(words)))


def render(card: Card) -> bytes:
    painting.warn_of(card.undrawable)
    title = "THE SPOOF KING" if card.king else "NO KING YET"
    king, week = card.king or "Who will be Spoof King?", Period.week(card.week).title
    return _render(painting.crown, card.league, title, king, card.record, week)


def render_trophy(trophy: Trophy) -> bytes:
    painting.warn_of(trophy.undrawable)
    emblem = painting.spoon if trophy.is_spoon else painting.cup
    title = "THE WOODEN SPOON" if trophy.is_spoon else "THE CHAMPION"
    night = legible(trophy.championship) or "A championship"
    return _render(emblem, trophy.league, title, trophy.holder, night, trophy.footnote)


def _render(
    emblem: Callable[[], Image.Image], league: str, title: str, name: str, feat: str, footnote: str
) -> bytes:
    image = _backdrop(emblem).copy()
    league = shortened(legible(league) or "Spoof League", 32, ROOM)
    lettering.draw(image, LEFT, 104, league, 32, SAGE)
    lettering.draw(image, LEFT, 166, title, 46, GOLD)
    if name := legible(name):
        size, lines = fit(name)
        baseline = NAME_MIDDLE + size * (0.36 - LINE_HEIGHT * (len(lines) - 1) / 2)
        for index, line in enumerate(lines):
            lettering.draw(image, LEFT, baseline + index * size * LINE_HEIGHT, line, size, CREAM)
    else:
        lettering.draw(image, LEFT, 300, "You know who", 84, CREAM)
        lettering.draw(image, LEFT, 360, "(this server has no font for the name)", 28, SAGE)
    ImageDraw.Draw(image).rectangle((LEFT, 420, LEFT + 96, 425), fill=GOLD)
    size = 50 if lettering.width(feat, 50) <= ROOM else 38
    lettering.draw(image, LEFT, 494, shortened(feat, size, ROOM), size, CREAM)
    lettering.draw(image, LEFT, 548, footnote, 30, SAGE)
    return painting.as_png(image)


def fit(name: str) -> tuple[int, list[str]]:
    """The largest setting of a name. A word is broken only if the name would be tiny otherwise."""
    for pieces, glue, smallest in ((name.split(), " ", 42), (lettering.clusters(name), "", 0)):
        for size in (size for size in NAME_SIZES if size >= smallest):
            lines = _wrap(pieces, glue, size)
            if lines and len(lines) * size * LINE_HEIGHT <= NAME_HEIGHT:
                return size, lines
    return NAME_SIZES[-1], [shortened(name, NAME_SIZES[-1], ROOM)]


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


@cache
def _backdrop(emblem: Callable[[], Image.Image]) -> Image.Image:
    """Drawn at twice the size and reduced, since Pillow does not smooth the edges of shapes."""
    image = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT), GROUND)
    x, y = 530, HEIGHT
    painting.shine(image, x, y, 1500)
    for dx, dy, reach in ((-300, -370, 34), (290, -400, 46), (350, 300, 28), (-330, 350, 40)):
        painting.sparkle(image, x + dx, y + dy, reach)
    drawn = emblem()
    image.paste(drawn, (x - drawn.width // 2, y - drawn.height // 2), drawn)
    frame = (40, 40, 2 * WIDTH - 40, 2 * HEIGHT - 40)
    ImageDraw.Draw(image).rounded_rectangle(frame, 36, outline=GOLD, width=6)
    return image.reduce(2)
