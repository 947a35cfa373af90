"""The layout with a row for each player in each game."""

import re
import sys
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import groupby

from games.importing.readers.cells import JOINER, key, split_names
from games.importing.readers.headings import LOST, NO, WON, YES, Role, place_of
from games.importing.readers.outcomes import (
    Finish,
    ranks_contradict_results,
    sole_loser,
    sole_winner,
)
from games.importing.readers.reading import (
    NotAGame,
    ReadGame,
    Row,
    Skipped,
    check_count,
    game_id,
    shown,
)
from games.importing.readers.sheet import Sheet

MAX_ROWS_IN_A_GAME = 1000


@dataclass(slots=True)
class Gathered:
    """The rows of one game so far. One bad row spoils it, lest it be saved a player short."""

    row: int
    label: str
    when: date | datetime | None = None
    finishes: list[Finish] = field(default_factory=list)
    kind: str = ""
    stake: str = ""
    amount_cents: int | None = None
    note: str = ""
    fault: Skipped | None = None


class RowPerPlayer:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.reading = sheet, sheet.reading
        self.joined: str | None = None
        names = (sheet.cell(cells, Role.PLAYERS) for _, cells in sheet.rows())
        if joined := next(filter(self._is_joined, names), None):
            self.joined = sheet.ask_about_joined(joined)

    def _is_joined(self, cell: str) -> bool:
        return bool(JOINER.search(cell)) and key(cell) not in self.reading.known_names

    def read(self) -> None:
        games = self._gather()
        ranks_count = not any(ranks_contradict_results(game.finishes) for game in games)
        if not ranks_count:
            self.reading.notices.append(
                "The ranks disagree with the results, so they are left out: they may be turn order."
            )
        elif not self.sheet.indexes[Role.RESULT] + self.sheet.indexes[Role.LOST]:
            self.reading.notices.append(
                "The worst rank in each game is taken to be the stuckee. Check that the ranks are "
                "not the order of turns."
            )
        for game in games:
            self.reading.add(game.fault or _decide(game, ranks_count))

    def _gather(self) -> list[Gathered]:
        games: dict[Hashable, Gathered] = {}
        for label, labelled in groupby(self._labelled(), key=lambda pair: pair[0]):
            run: list[Gathered] = []
            fault = game = None
            for _, (number, cells) in labelled:
                try:
                    if game is None or self.sheet.cell(cells, Role.DATE):
                        when = self.sheet.when(cells)
                        # Numbers may start again each day.
                        day = when.date() if isinstance(when, datetime) and label else when
                        if (label, day) not in games:
                            games[label, day] = Gathered(number, label, when)
                            check_count(len(games))
                        if game is not games[label, day]:
                            run.append(game := games[label, day])
                except NotAGame as reason:
                    fault = fault or Skipped(number, str(reason))
                    continue
                assert game
                if not game.fault:
                    self._seat(game, number, cells)
            if fault:
                games[fault.row] = Gathered(fault.row, label, fault=fault)
                check_count(len(games))
                for game in run:
                    why = f"Row {fault.row}, which has no good date, may be part of this game."
                    game.fault = game.fault or Skipped(game.row, why)
        return list(games.values())

    def _labelled(self) -> Iterator[tuple[str, Row]]:
        """Each row with its game's number, which may be written on the first row alone."""
        label = ""
        for row in self.sheet.rows():
            label = _whole(self.sheet.cell(row[1], Role.GAME)) or label
            yield label, row

    def _seat(self, game: Gathered, number: int, cells: list[str]) -> None:
        sheet = self.sheet
        try:
            if len(game.finishes) > MAX_ROWS_IN_A_GAME:
                raise NotAGame("This game has too many rows. Add a column of game numbers.")
            won, rank = self._won(cells), self._rank(cells)
            game.finishes += [Finish(sys.intern(name), won, rank) for name in self._names(cells)]
            game.kind = game.kind or sheet.kind(cells)
            game.amount_cents = game.amount_cents or sheet.amount_cents(cells)
        except NotAGame as reason:
            game.fault = Skipped(number, str(reason))
            return
        game.stake = game.stake or sheet.cell(cells, Role.STAKE)
        if (note := sheet.cell(cells, Role.NOTE)) not in game.note:
            game.note = f"{game.note}\n{note}".strip()

    def _names(self, cells: list[str]) -> list[str]:
        cell = self.sheet.cell(cells, Role.PLAYERS)
        if not cell:
            raise NotAGame("There is no player.")
        if self.joined == "one" or not self._is_joined(cell):
            return [cell]
        if self.joined == "several" and (names := split_names(cell, self.reading.known_names)):
            return names
        raise NotAGame(f"{shown(cell)} looks like a team, or several names in one.")

    def _won(self, cells: list[str]) -> bool | None:
        for role, yes_means in ((Role.LOST, False), (Role.RESULT, True)):
            cell = self.sheet.cell(cells, role)
            word = cell.casefold()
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
        if (rank := place_of(_whole(cell))) is None:
            raise NotAGame(f"{shown(cell)} is not a place. Write 1 for the first player out.")
        return rank


def _whole(number: str) -> str:
    """3 for 3.0, as a spreadsheet may write it."""
    return re.sub(r"[.,]0+$", "", number[:100]) if number.endswith("0") else number[:100]


def _decide(game: Gathered, ranks_count: bool) -> ReadGame | Skipped:
    finishes = game.finishes
    if not ranks_count:
        finishes = [finish._replace(rank=None) for finish in finishes]
    verdicts = {finish.won for finish in finishes}
    if verdicts == {True, None}:  # only the winners are marked
        finishes = [finish._replace(won=bool(finish.won)) for finish in finishes]
    loser = None if game.kind == "prize" else sole_loser(finishes)
    winner = None if loser or game.kind == "forfeit" else sole_winner(finishes)
    if not loser and not winner:
        reason = "This game has neither one loser nor one winner."
        if not game.label:
            reason += " Rows with the same date make one game, unless a column numbers the games."
        return Skipped(game.row, reason)
    assert game.when
    players = tuple(finish.name for finish in finishes)
    return ReadGame(
        game.row,
        game.when,
        players,
        loser,
        winner,
        game.stake,
        game.note,
        game_id(game.label),
        game.amount_cents,
    )
