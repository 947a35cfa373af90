"""Telling scores, which Spoof has none of, from places and from parts of names."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from games.book.results import MAX_SEATS
from games.imports.readers.cells import is_number, key, split_names, whole
from games.imports.readers.headings import Role, figure_of, place_of, role_of
from games.imports.readers.outcomes import Finish
from games.imports.readers.results import Reading, game_id, shown
from games.imports.readers.table import NAMING, RESULTS, SAMPLE, Column, Table

SCORES = (
    "These numbers look like scores, and Spoof has none. Add a column headed Loser (or Winner), "
    "with that player’s name for each game."
)
_SCORELINE = re.compile(r"\d{1,3} ?[-–—:] ?\d{1,3}")
_POINTS = r"[-+−]?\d{1,4}(?:\.\d+)?(?: ?(?:pts?|points?))?"
_NUMBERED = (
    re.compile(rf"(?P<name>.*?[^\W\d]\.?)[ :=(\[–—-]+(?P<number>{_POINTS})[)\]]?"),
    re.compile(rf"[(\[]?(?P<number>{_POINTS})[ :=.)\]–—-]+(?P<name>[^\W\d].*)"),
)
_STAND_IN = re.compile(r"(former )?player|guest|team|user|spieler|p")  # as in "Player 7"


def as_place(cell: str) -> int | None:
    place = None if cell.startswith(("-", "−", "+")) else place_of(whole(cell))
    return place if place and place <= MAX_SEATS else None


def are_places(finishes: Sequence[Finish]) -> bool:
    ranks = [finish.rank for finish in finishes if finish.rank is not None]
    return not ranks or (min(ranks) == 1 and max(ranks) <= len(finishes))


def holds_scores(column: Column) -> bool:
    """By its heading, or because it has the likes of 10-4 and those are not times."""
    if figure_of(column.heading) is Role.SCORE:
        return column.mostly(lambda value: is_number(value) or _SCORELINE.fullmatch(value))
    return column.mostly(_SCORELINE.fullmatch) and not column.mostly(
        lambda value: re.fullmatch(r"\d\d?:\d\d", value)
    )


def find_scores(table: Table, reading: Reading) -> None:
    """Whole numbers that nothing explains are scores, if there is one for each name."""
    seats = table.having(Role.PLAYERS, Role.PLACE, None)
    start = min((column.index for column in [*seats, *table.having(Role.DATE)]), default=0)
    numbers = [
        column
        for column in table.having(Role.IGNORE)
        if column.index > start and column.question not in reading.answers
        if column.mostly(lambda value: re.fullmatch(r"[-+−]?\d+", whole(value)))
    ]
    if len(numbers) >= max(len(seats), 2):
        for column in numbers:
            column.role = Role.SCORE


def has_only_scores(table: Table) -> bool:
    """Whether scores are all that says how a game went. One lone number is not each player's."""
    if table.having(*RESULTS, Role.MARK) or any(
        role_of(column.heading) is Role.PLACE for column in table.having(Role.PLACE)
    ):
        return False
    scores = table.having(Role.SCORE)
    return len(scores) > 1 or any(not column.mostly(is_number) for column in scores)


def names_hold_scores(table: Table, reading: Reading) -> bool:
    """Whether "Ash (10)" is Ash with ten points. A person can say that it is a name."""
    if any(column.mostly(game_id) for column in table.having(Role.GAME)):
        return False  # an export
    indexes = [column.index for column in table.having(*NAMING)]
    known = reading.known_names
    stems: dict[str, str] = {}  # each name, less any number
    numbers: dict[str, str] = {}
    namesakes: set[str] = set()
    for _, cells in islice(table.body(), SAMPLE):
        seated = {
            key(name): name
            for index in indexes
            if index < len(cells)
            for name in split_names(cells[index][:200], known)
        }
        for name in seated.keys() - stems.keys():
            match = next(filter(None, (form.fullmatch(name) for form in _NUMBERED)), None)
            stems[name] = name
            if match and name not in known and not _STAND_IN.fullmatch(match["name"]):
                stems[name], numbers[name] = match["name"], match["number"]
        at_the_table = Counter(stems[name] for name in seated if name in numbers)
        namesakes.update(stem for stem, count in at_the_table.items() if count > 1)
    suspects = sorted(
        name
        for name, number in numbers.items()
        if stems[name] not in namesakes
        # "Tom 2" beside a Tom is the second Tom.
        if not (number in ("2", "3") and (stems[name] in stems or stems[name] in known))
    )
    spellings = Counter([*stems.values(), *(known - stems.keys())])
    recurring = [name for name in suspects if spellings[stems[name]] > 1]
    if len(recurring) < 2 and (len(suspects) < 2 or 2 * len(suspects) <= len(stems)):
        return False
    answer = reading.ask(
        "numbered_names",
        f"The number in a name such as {shown(suspects[0])}",
        {"scores": "Is a score", "names": "Is part of the name"},
        evident="scores",
    )
    return answer == "scores"
