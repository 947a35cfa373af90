"""Drawing a day's results or a leaderboard. No Django here: facts in, PNG out."""

from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

from standings.sharing import lettering, painting
from standings.sharing.painting import CREAM, GOLD, GROUND, RAY, SAGE, legible, shortened

MOST_LINES = 40  # more could not be read once a chat has shrunk the picture
_WIDTH, _MARGIN, _GUTTER = 1200, 64, 32
_HEAD, _HIGHLIGHT, _HEADINGS, _FOOT, _NOTE = 300, 176, 76, 112, 36
_IN_ONE_COLUMN = 10
_PANEL, _MARKED = "#1d4636", "#4a431c"
_NO_FONT = "(no font for this name)"

_Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Line:
    rank: int
    name: str
    figures: tuple[str, ...]
    dimmed: bool = False
    marked: bool = False


@dataclass(frozen=True)
class Highlight:
    label: str
    names: tuple[str, ...]
    detail: str


@dataclass(frozen=True)
class Scoreboard:
    league: str
    title: str
    dates: str
    headings: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    highlights: tuple[Highlight, ...] = ()  # the best, and the worst
    notes: tuple[str, ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        grid = _Grid(len(self.lines))
        body = _HIGHLIGHT + _HEADINGS + grid.rows * grid.row_height if self.lines else 0
        return _WIDTH, _HEAD + body + _FOOT + _NOTE * len(self.notes[1:])

    @property
    def description(self) -> str:
        told = [f"{each.label}: {', '.join(each.names)}." for each in self.highlights]
        return " ".join([f"{self.league}. {self.title}, {self.dates}.", *told])

    @property
    def undrawable(self) -> list[str]:
        """The characters that this machine has no font for, or cannot shape."""
        names = [self.league, *(line.name for line in self.lines)]
        names += [name for each in self.highlights for name in each.names]
        return list(dict.fromkeys(lettering.undrawable(" ".join(names))))


@dataclass(frozen=True)
class _Grid:
    """A crowd gets two columns, since a chat crops a tall picture."""

    lines: int

    @property
    def columns(self) -> int:
        return 1 if self.lines <= _IN_ONE_COLUMN else 2

    @property
    def rows(self) -> int:
        return -(-self.lines // self.columns)

    @property
    def row_height(self) -> int:
        return 58 if self.columns == 2 else 96 if self.lines <= 6 else 80

    @property
    def type_size(self) -> int:
        return self.row_height * 13 // 25

    def sides(self, column: int) -> tuple[int, int]:
        width = (_WIDTH - 2 * _MARGIN + _GUTTER) // self.columns
        left = _MARGIN + column * width
        return left, left + width - _GUTTER


def render(board: Scoreboard) -> bytes:
    painting.warn_of(board.undrawable)
    image = Image.new("RGB", board.size, GROUND)
    image.paste(_banner())
    _draw_head(image, board)
    for column, highlight in enumerate(board.highlights):
        _draw_highlight(image, column, highlight)
    grid = _Grid(len(board.lines))
    for column in range(grid.columns if board.lines else 0):
        _draw_column(image, board, grid, column)
    baseline = image.height - 54
    for above, note in enumerate(reversed(board.notes)):
        _write(image, _MARGIN, baseline - above * _NOTE, note, 26, SAGE, room=860)
    _write_up_to(image, _WIDTH - _MARGIN, baseline, "Spoof League", 26, GOLD)
    _rounded(image, (20, 20, _WIDTH - 20, image.height - 20), GOLD, outline=3)
    return painting.as_png(image)


def _draw_head(image: Image.Image, board: Scoreboard) -> None:
    left, room = 350, _WIDTH - _MARGIN - 350
    _write(image, left, 104, legible(board.league) or "Spoof League", 40, SAGE, room)
    _write(image, left, 196, board.title.upper(), 88, GOLD, room)
    _write(image, left, 256, board.dates, 40, CREAM, room)


def _draw_highlight(image: Image.Image, column: int, highlight: Highlight) -> None:
    left, right = _Grid(MOST_LINES).sides(column)
    is_worst = column == 1
    _rounded(image, (left, _HEAD, right, _HEAD + _HIGHLIGHT), GOLD if is_worst else _PANEL)
    label_ink, ink, detail_ink = (GROUND,) * 3 if is_worst else (GOLD, CREAM, SAGE)
    names = [legible(name) or _NO_FONT for name in highlight.names]
    left, room = left + 28, right - left - 56
    _write(image, left, _HEAD + 44, highlight.label.upper(), 26, label_ink, room)
    if lettering.width(" · ".join(names), 36) <= room:
        _write(image, left, _HEAD + 108, " · ".join(names), 58, ink, room)
    else:
        for baseline, line in zip((82, 116), _in_two(names), strict=True):
            _write(image, left, _HEAD + baseline, line, 32, ink, room)
    _write(image, left, _HEAD + 152, highlight.detail, 28, detail_ink, room)


def _in_two(names: list[str]) -> tuple[str, str]:
    """A line for each of two names, or one name broken at the space nearest its middle."""
    if len(names) > 1:
        return names[0], names[1]
    words, glue = (names[0].split(), " ") if " " in names[0] else (lettering.clusters(names[0]), "")
    halves = [(glue.join(words[:cut]), glue.join(words[cut:])) for cut in range(len(words))]
    return min(halves, key=lambda lines: max(map(len, lines)))


def _draw_column(image: Image.Image, board: Scoreboard, grid: _Grid, column: int) -> None:
    (left, right), size = grid.sides(column), grid.type_size
    top = _HEAD + _HIGHLIGHT + _HEADINGS
    heading_size = 24 if grid.columns == 1 else 17
    edges: list[float] = []  # where each column of figures ends
    edge = right - size / 2
    for index, heading in reversed(list(enumerate(board.headings))):
        edges.insert(0, edge)
        _write_up_to(image, edge, top - 14, heading.upper(), heading_size, SAGE)
        widest = max((line.figures[index] for line in board.lines), key=len)
        widths = lettering.width(widest, size), lettering.width(heading.upper(), heading_size)
        edge -= max(widths) + (size if grid.columns == 1 else size / 2)
    rank_edge = left + size / 2 + lettering.width(str(board.lines[-1].rank), size)
    name_left = rank_edge + size / 2
    for row, line in enumerate(board.lines[column * grid.rows :][: grid.rows]):
        y = top + row * grid.row_height
        _rounded(image, (left, y, right, y + grid.row_height - 6), _MARKED if line.marked else RAY)
        baseline = y + (grid.row_height - 6) / 2 + size * 0.36
        ink = GOLD if line.marked else SAGE if line.dimmed else CREAM
        _write_up_to(image, rank_edge, baseline, "–" if line.dimmed else str(line.rank), size, SAGE)
        name = legible(line.name) or _NO_FONT
        _write(
            image, name_left, baseline, name, size, ink, edge - name_left, smallest=size * 2 // 3
        )
        for figure, figure_edge in zip(line.figures, edges, strict=True):
            _write_up_to(image, figure_edge, baseline, figure, size, ink)


def _write(
    image: Image.Image,
    left: float,
    baseline: float,
    text: str,
    size: int,
    ink: str,
    room: float,
    smallest: int = 22,
) -> None:
    """What is too long is set smaller, and then cut short."""
    if (width := lettering.width(text, size)) > room:
        size = max(smallest, int(size * room / width) // 2 * 2 - 2)
    lettering.draw(image, left, baseline, shortened(text, size, room), size, ink)


def _write_up_to(
    image: Image.Image, right: float, baseline: float, text: str, size: int, ink: str
) -> None:
    lettering.draw(image, right - lettering.width(text, size), baseline, text, size, ink)


def _rounded(image: Image.Image, box: _Box, ink: str, outline: int = 0) -> None:
    """Through a mask of twice the size, since Pillow does not smooth the edges of shapes."""
    left, top, right, bottom = box
    mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
    whole = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(whole, 32, 0 if outline else 255, 255, 2 * outline)
    image.paste(ink, box, mask.reduce(2))


@cache
def _banner() -> Image.Image:
    image = Image.new("RGB", (2 * _WIDTH, 2 * (_HEAD + _HIGHLIGHT)), GROUND)
    x, y = 380, 330
    painting.shine(image, x, y, 640)
    for dx, dy, reach in ((-230, -190, 24), (210, -200, 30), (245, 150, 20)):
        painting.sparkle(image, x + dx, y + dy, reach)
    crown = painting.crown().resize((580, 580), Image.Resampling.LANCZOS)
    image.paste(crown, (x - crown.width // 2, y - crown.height // 2), crown)
    return image.reduce(2)
