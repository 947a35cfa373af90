"""Drawing the king's card. No Django here: facts in, PNG out."""

from dataclasses import dataclass
from datetime import date
from functools import cache

from PIL import Image, ImageDraw

from standings.card import lettering, painting
from standings.card.painting import CREAM, GOLD, GROUND, SAGE, legible, shortened
from standings.rules.periods import Period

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


def render(card: Card) -> bytes:
    painting.warn_of(card.undrawable)
    image = _backdrop().copy()
    league = shortened(legible(card.league) or "Spoof League", 32, ROOM)
    lettering.draw(image, LEFT, 104, league, 32, SAGE)
    title = "THE SPOOF KING" if card.king else "NO KING YET"
    lettering.draw(image, LEFT, 166, title, 46, GOLD)
    if king := legible(card.king or "Who will be Spoof King?"):
        size, lines = fit(king)
        baseline = NAME_MIDDLE + size * (0.36 - LINE_HEIGHT * (len(lines) - 1) / 2)
        for index, line in enumerate(lines):
            lettering.draw(image, LEFT, baseline + index * size * LINE_HEIGHT, line, size, CREAM)
    else:
        lettering.draw(image, LEFT, 300, "You know who", 84, CREAM)
        lettering.draw(image, LEFT, 360, "(this server has no font for the name)", 28, SAGE)
    ImageDraw.Draw(image).rectangle((LEFT, 420, LEFT + 96, 425), fill=GOLD)
    lettering.draw(image, LEFT, 494, shortened(card.record, 50, ROOM), 50, CREAM)
    lettering.draw(image, LEFT, 548, Period.week(card.week).title, 30, SAGE)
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
def _backdrop() -> Image.Image:
    """Drawn at twice the size and reduced, since Pillow does not smooth the edges of shapes."""
    image = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT), GROUND)
    x, y = 530, HEIGHT
    painting.shine(image, x, y, 1500)
    for dx, dy, reach in ((-300, -370, 34), (290, -400, 46), (350, 300, 28), (-330, 350, 40)):
        painting.sparkle(image, x + dx, y + dy, reach)
    crown = painting.crown()
    image.paste(crown, (x - crown.width // 2, y - crown.height // 2), crown)
    frame = (40, 40, 2 * WIDTH - 40, 2 * HEIGHT - 40)
    ImageDraw.Draw(image).rounded_rectangle(frame, 36, outline=GOLD, width=6)
    return image.reduce(2)
