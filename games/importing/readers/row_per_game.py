"""The layouts with a row for each game: players and a loser or winner, or a finishing order."""

from functools import cached_property

from games.importing.readers.cells import JOINER, is_nobody, key, looks_like_note, split_names
from games.importing.readers.headings import Role, place_of, role_of
from games.importing.readers.reading import NotAGame, ReadGame, Skipped, game_id, shown
from games.importing.readers.sheet import Sheet
from games.results import MAX_SEATS

MAX_NAMES_CELL = 3000  # characters
MAX_JOINERS = 100


class RowPerGame:
    """Reads a sheet's games, once it has asked whatever it needs to know."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.reading = sheet, sheet.reading
        table = sheet.table
        self.has_results = bool(table.having(Role.LOSER, Role.WINNER))
        places = table.having(Role.PLACE)
        if not places and not self.has_results:
            places = table.having(Role.PLAYERS)
        if all(place_of(column.heading) for column in places):
            places.sort(key=lambda column: place_of(column.heading) or 0)
        self.places = [column.index for column in places]
        self.lists = [column.index for column in table.having(Role.PLAYERS) if column not in places]
        self.is_one_cell_order = len(places) == 1 and not self.has_results
        # Cells past the header's end that hold players: the sign of a list left unquoted.
        self.overflow = [
            column.index
            for column in table.having(Role.IGNORE)
            if table.is_headed and not column.heading
            if f"column_{column.index + 1}" not in self.reading.answers
            if column.mostly(lambda value: value[0].isalpha())
        ]
        self.unheaded = {column.index for column in places if not column.heading}
        self.is_reversed = False
        if places and not any(role_of(column.heading) is Role.PLACE for column in places):
            self._ask_direction(is_evident=not table.header and len(places) > 1)
        self.known = set(self.reading.known_names)
        self.joined = self._ask_about_joined_names()
        self._lists: dict[str, list[str]] = {}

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
        joined: dict[str, None] = {}
        for _, cells in self.sheet.rows():
            for cell in (cells[index] for index in indexes if index < len(cells)):
                if is_nobody(cell, self.known) or len(cell) > MAX_NAMES_CELL:
                    continue
                if not JOINER.search(cell):
                    self.known.add(key(cell))
                elif key(cell) not in self.known and not self._is_listed(cell, cells):
                    joined[cell] = None
        if not joined or not (self.lists or self.places):
            return None
        answer = self.sheet.ask_about_joined(next(iter(joined)))
        if answer == "one":
            self.known.update(map(key, joined))
        return answer

    def _is_listed(self, name: str, cells: list[str]) -> bool:
        lists = (cells[index] for index in self.lists if index < len(cells))
        return any(name in split_names(cell[:MAX_NAMES_CELL]) for cell in lists if '"' in cell)

    def read(self) -> None:
        for number, cells in self.sheet.rows():
            try:
                self.reading.add(self._game(number, cells))
            except NotAGame as reason:
                self.reading.add(Skipped(number, str(reason)))

    def _game(self, number: int, cells: list[str]) -> ReadGame:
        sheet = self.sheet
        when, kind = sheet.when(cells), sheet.kind(cells)
        if any(cells[index] for index in self.overflow if index < len(cells)):
            raise NotAGame(
                "There are more cells than headings. Put a list of names in quotation marks."
            )
        listed = [name for i in self.lists if i < len(cells) for name in self._split(cells[i])]
        places = self._places(cells)
        losers = self._named(sheet.cell(cells, Role.LOSER), listed)
        winners = self._named(sheet.cell(cells, Role.WINNER), listed)
        players = listed or [name for place in places for name in place]
        if len(players) > MAX_SEATS:
            raise NotAGame(f"A game has at most {MAX_SEATS} players; this one has {len(players)}.")
        if self.results_are_seats:
            # "Winner, 2nd, Loser": the ends of the order have headings of their own.
            seated = set(map(key, players))
            first = [name for name in winners if key(name) not in seated]
            players = first + players + [name for name in losers if key(name) not in seated]
        if places and not losers and self._last_place_loses():
            losers = places[-1]
        if places and not sheet.indexes[Role.WINNER]:
            winners = places[0] if kind == "prize" or len(losers) > 1 else []
        loser, winner = _outcome(kind, players, losers, winners)
        return ReadGame(
            number,
            when,
            tuple(players),
            loser,
            winner,
            sheet.cell(cells, Role.STAKE),
            sheet.cell(cells, Role.NOTE),
            game_id(sheet.cell(cells, Role.GAME)),
            sheet.amount_cents(cells),
            in_order=bool(places and not listed and players[-1] == loser)
            and all(len(place) == 1 for place in places),
        )

    @cached_property
    def results_are_seats(self) -> bool:
        """Whether the loser and winner columns add players, or point at those in the list."""
        return not self.lists or all(
            column.heading.casefold().startswith(("other", "opponent"))
            for column in self.sheet.table.having(Role.PLAYERS)
        )

    def _last_place_loses(self) -> bool:
        """A small table may leave "Last" empty, but an empty "Loser" is a result left out."""
        columns = self.sheet.table.having(Role.LOSER)
        return all(column.heading.casefold().startswith("last") for column in columns)

    def _split(self, cell: str) -> list[str]:
        if cell not in self._lists:
            if len(cell) > MAX_NAMES_CELL or (
                '"' not in cell and len(JOINER.findall(cell)) > MAX_JOINERS
            ):
                raise NotAGame(f"{shown(cell)} is too long to be the names at one table.")
            if len(self._lists) > 2000:
                self._lists.clear()
            self._lists[cell] = split_names(cell, self.known)
        return self._lists[cell]

    def _named(self, cell: str, listed: list[str]) -> list[str]:
        """The name, or names, in a cell where one is expected."""
        if cell in listed or (cell and key(cell) in self.known):
            return [cell]
        return self._split(cell)

    def _places(self, cells: list[str]) -> list[list[str]]:
        """Who came where, best first. A team shares a place."""
        places = []
        for index in (index for index in self.places if index < len(cells)):
            cell = cells[index]
            if self.is_one_cell_order:
                places += [[name] for name in self._split(cell)]
            elif names := self._named(cell, []):
                if len(names) > 1 and self.joined != "several":
                    raise NotAGame(f"{shown(cell)} looks like a team, or several names in one.")
                is_new = key(cell) not in self.reading.known_names
                if index in self.unheaded and is_new and len(names) == 1 and looks_like_note(cell):
                    raise NotAGame(f"{shown(cell)} reads like a note, but stands among the names.")
                places.append(names)
        return places[::-1] if self.is_reversed else places


def _outcome(
    kind: str, players: list[str], losers: list[str], winners: list[str]
) -> tuple[str | None, str | None]:
    """The stuckee of a forfeit game, or the winner of a prize game."""
    if not players:
        raise NotAGame("There are no players.")
    seated = set(map(key, players))
    for role, names in (("loser", losers), ("winner", winners)):
        for name in names:
            if key(name) not in seated:
                raise NotAGame(f"The {role}, {shown(name)}, is not among the players.")
    if len(players) > 1 and (both := set(map(key, losers)) & set(map(key, winners))):
        name = next(name for name in losers if key(name) in both)
        raise NotAGame(f"{shown(name)} is both the winner and the loser.")
    if not losers and len(winners) > 1:
        safe = set(map(key, winners))
        losers = [name for name in players if key(name) not in safe]
    if kind != "prize" and len(losers) == 1:
        return losers[0], None
    all_others_lost = len(losers) in (0, len(players) - 1)
    if kind != "forfeit" and len(winners) == 1 and (all_others_lost or kind == "prize"):
        return None, winners[0]
    if kind == "prize":
        raise NotAGame("A prize game needs one winner.")
    if len(losers) > 1:
        raise NotAGame(f"There are {len(losers)} losers, and a game has one stuckee or one winner.")
    raise NotAGame("Nobody is named as the loser.")
