"""What a row says of a game: who sat at the table, and how each of them did.

Names stand in lists, in places, in the headings over marks, or one to a row. Whichever it is,
the row adds them to a `Gathered`.
"""

import sys
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache

from games.imports.readers.cells import (
    DASHES,
    JOINER,
    is_nobody,
    key,
    looks_like_note,
    split_names,
    whole,
)
from games.imports.readers.headings import LOST, NO, WON, YES, Role, place_of, role_of
from games.imports.readers.marks import Marks
from games.imports.readers.outcomes import Finish
from games.imports.readers.results import NotAGame, Skipped, shown
from games.imports.readers.sheet import Sheet

MAX_NAMES_CELL = 3000  # characters
MAX_JOINERS = 100


@dataclass(slots=True)
class Gathered:
    """The rows of one game so far. One bad row spoils it, lest it be saved a player short."""

    row: int
    label: str
    when: date | datetime | None = None
    finishes: list[Finish] = field(default_factory=list)  # of those with a result or a mark
    kind: str = ""
    stake: str = ""
    amount_cents: int | None = None
    note: str = ""
    fault: Skipped | None = None
    players: tuple[str, ...] = ()
    losers: tuple[str, ...] = ()  # as a cell names them
    winners: tuple[str, ...] = ()
    in_order: bool = False


class Seats:
    """Reads the names in a sheet's rows, once it has asked whatever it needs to know."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.reading = sheet, sheet.reading
        table = sheet.table
        self.marks = Marks(table, sheet.reading) if table.having(Role.MARK) else None
        self.is_per_player = table.has_row_per_player(sheet.reading.known_names)
        self.has_results = self.is_per_player or bool(
            table.having(Role.LOSER, Role.WINNER, Role.MARK)
        )
        places = table.having(Role.PLACE)
        if not places and not self.has_results:
            places = table.having(Role.PLAYERS)
        if all(place_of(column.heading) for column in places):
            places.sort(key=lambda column: place_of(column.heading) or 0)
        self.places = [column.index for column in places]
        self.lists = [column.index for column in table.having(Role.PLAYERS) if column not in places]
        # Whether the loser and winner columns add players, or point at those in the list.
        self.results_are_seats = not self.marks and (not self.lists or table.lists_opponents)
        # A small table may leave "Last" empty, but an empty "Loser" is a result left out.
        self.last_place_loses = all(
            column.heading.casefold().startswith("last") for column in table.having(Role.LOSER)
        )
        self.is_one_cell_order = len(places) == 1 and not self.has_results
        # Cells past the header's end that hold players: the sign of a list left unquoted.
        self.overflow = [
            column.index
            for column in table.having(Role.IGNORE)
            if table.is_headed and not column.heading and not self.is_per_player
            if column.question not in self.reading.answers and not column.is_apart
            if column.mostly(lambda value: value[0].isalpha())
        ]
        self.unheaded = {column.index for column in places if not column.heading}
        self.is_reversed = False
        if places and not any(role_of(column.heading) is Role.PLACE for column in places):
            self._ask_direction(is_evident=not table.header and len(places) > 1)
        self.known = set(self.reading.known_names)
        self.joined = self._ask_about_joined_names()
        self._split = lru_cache(maxsize=2000)(self._names_in)

    def _ask_direction(self, is_evident: bool) -> None:
        text = "Order of the names"
        if not is_evident:
            text = (
                "No column says who lost. If one does, mark it as the stuckee. If the names are "
                "in finishing order, which way round?"
            )
        options = {"loser_last": "The stuckee comes last", "loser_first": "The stuckee comes first"}
        evident = "loser_last" if is_evident or self.has_results else None
        answer = self.reading.ask("finishing_order", text, options, evident)
        self.is_reversed = answer == "loser_first"

    def _ask_about_joined_names(self) -> str | None:
        """Learn the names that stand alone in a cell, and ask about any that holds a joiner."""
        table = self.sheet.table
        indexes = [column.index for column in table.having(Role.LOSER, Role.WINNER)]
        indexes += [] if self.is_one_cell_order else self.places
        indexes += self.lists if self.is_per_player else []
        joined: dict[str, None] = {}
        for _, cells in table.body():
            for cell in (cells[index] for index in indexes if index < len(cells)):
                if is_nobody(cell, self.known) or len(cell) > MAX_NAMES_CELL:
                    continue
                if not JOINER.search(cell):
                    self.known.add(key(cell))
                elif key(cell) not in self.known:
                    joined[cell] = None
        if not joined or not (self.lists or self.places):
            return None
        text = f"A cell such as {shown(next(iter(joined)))}, where one name belongs"
        meanings = {
            "bad": "Is a bad row",
            "several": "Is several players",
            "one": "Is one player’s name",
        }
        answer = self.reading.ask("joined_names", text, meanings, evident="bad")
        if answer == "one":
            self.known.update(map(key, joined))
        return answer

    def seat(self, game: Gathered, cells: list[str]) -> None:
        """Add a row's players and results to its game."""
        if any(cells[index] for index in self.overflow if index < len(cells)):
            raise NotAGame(
                "There are more cells than headings. Put a list of names in quotation marks."
            )
        if self.is_per_player:
            finishes, listed = self._own_finishes(cells), []
        else:
            finishes = self.marks.finishes(cells) if self.marks else []
            listed = [name for i in self.lists if i < len(cells) for name in self._split(cells[i])]
        if finishes:
            listed += [finish.name for finish in finishes]
            game.finishes += finishes
        places = self._places(cells) if self.places else []
        losers = self._named(self.sheet.cell(cells, Role.LOSER), listed)
        winners = self._named(self.sheet.cell(cells, Role.WINNER), listed)
        players = listed or [name for place in places for name in place]
        if self.results_are_seats:
            # "Winner, 2nd, Loser": the ends of the order have headings of their own.
            seated = set(map(key, players))
            first = [name for name in winners if key(name) not in seated]
            players = first + players + [name for name in losers if key(name) not in seated]
        if places:
            if not losers and self.last_place_loses:
                losers = places[-1]
            if not self.sheet.indexes[Role.WINNER]:
                winners = places[0] if game.kind == "prize" or len(losers) > 1 else []
            game.in_order = not listed and all(len(place) == 1 for place in places)
        game.players += tuple(players)
        game.losers = agreed(game.losers, losers, "losers")
        game.winners = agreed(game.winners, winners, "winners")

    def _own_finishes(self, cells: list[str]) -> list[Finish]:
        """How the player whose row it is did."""
        won, rank = self._won(cells), self._rank(cells)
        cell = self.sheet.cell(cells, Role.PLAYERS)
        names = self._alone(cell) if JOINER.search(cell) or cell in DASHES else [cell]
        if not any(names):
            raise NotAGame("There is no player.")
        return [Finish(sys.intern(name), won, rank) for name in names]

    def _won(self, cells: list[str]) -> bool | None:
        for role, yes_means in ((Role.LOST, False), (Role.RESULT, True)):
            cell = self.sheet.cell(cells, role)
            word = "" if cell in DASHES else cell.casefold()
            if word in WON or word in LOST:
                return word in WON
            if word in YES:
                return yes_means
            if word in NO and (role is Role.RESULT or not self.sheet.indexes[Role.RESULT]):
                return not yes_means
            if word and word not in NO:
                raise NotAGame(f"{shown(cell)} is not a result. Write W or L.")
        return None

    def _rank(self, cells: list[str]) -> int | None:
        if not (cell := self.sheet.cell(cells, Role.RANK)):
            return None
        if (rank := place_of(whole(cell))) is None:
            raise NotAGame(f"{shown(cell)} is not a place. Write 1 for the first player out.")
        return rank

    def _names_in(self, cell: str) -> list[str]:
        has_too_many = '"' not in cell and len(JOINER.findall(cell)) > MAX_JOINERS
        if len(cell) > MAX_NAMES_CELL or has_too_many:
            raise NotAGame(f"{shown(cell)} is too long to be the names at one table.")
        return split_names(cell, self.known)

    def _named(self, cell: str, listed: list[str]) -> list[str]:
        """The name, or names, in a cell where one is expected."""
        if not cell:
            return []
        return [cell] if cell in listed or key(cell) in self.known else self._split(cell)

    def _alone(self, cell: str) -> list[str]:
        """The name in a cell of its own, or the names, if a person has said that teams played."""
        names = self._named(cell, [])
        if len(names) > 1 and self.joined != "several":
            raise NotAGame(f"{shown(cell)} looks like a team, or several names in one.")
        return names

    def _places(self, cells: list[str]) -> list[list[str]]:
        """Who came where, best first. A team shares a place."""
        places = []
        for index in (index for index in self.places if index < len(cells)):
            cell = cells[index]
            if self.is_one_cell_order:
                places += [[name] for name in self._split(cell)]
            elif names := self._alone(cell):
                is_new = key(cell) not in self.reading.known_names
                if index in self.unheaded and is_new and len(names) == 1 and looks_like_note(cell):
                    raise NotAGame(f"{shown(cell)} reads like a note, but stands among the names.")
                places.append(names)
        return places[::-1] if self.is_reversed else places


def agreed(so_far: tuple[str, ...], names: list[str], who: str) -> tuple[str, ...]:
    """A result may be said more than once, if it is the same each time."""
    if so_far and names and set(map(key, so_far)) != set(map(key, names)):
        raise NotAGame(f"This game is given two {who}: {shown(so_far[0])} and {shown(names[0])}.")
    return so_far or tuple(names)
