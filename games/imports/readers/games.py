"""A sheet's games. Each is gathered from one row or from several, and then decided."""

from collections.abc import Hashable, Iterable, Iterator
from datetime import datetime, timedelta
from itertools import groupby, pairwise

from games.imports.readers.cells import DASHES, whole
from games.imports.readers.headings import Role, role_of
from games.imports.readers.outcomes import (
    outcome,
    ranks_contradict_results,
    sole_loser,
    sole_winner,
)
from games.imports.readers.results import NotAGame, ReadGame, Row, Skipped, check_count, game_id
from games.imports.readers.scores import SCORES, are_places
from games.imports.readers.seats import Gathered, Seats, agreed
from games.imports.readers.sheet import Sheet

MAX_ROWS_IN_A_GAME = 1000


def read_games(seats: Seats) -> None:
    """Add the games to the reading, unless a question is open or something is missing."""
    reading = seats.reading
    if reading.open_questions or reading.missing:
        return
    games: Iterable[Gathered] = _by_label(seats) if seats.is_per_player else _by_row(seats)
    ranks_count = False
    if (seats.is_per_player and seats.sheet.indexes[Role.RANK]) or (
        seats.marks and seats.marks.may_be_places
    ):
        games = list(games)
        ranks_count = _settle_ranks(seats, games)
        if reading.open_questions or reading.missing:
            return
    for game in games:
        try:
            reading.add(game.fault or _decide(game, ranks_count, bool(seats.marks)))
        except NotAGame as fault:
            reason = str(fault)
            if seats.is_per_player and not game.label:
                reason += " Rows with the same date make one game, unless a column numbers them."
            reading.add(Skipped(game.row, reason))


def _by_row(seats: Seats) -> Iterator[Gathered]:
    for number, cells in seats.sheet.table.body():
        game = Gathered(number, seats.sheet.cell(cells, Role.GAME))
        _add_row(seats, game, number, cells)
        yield game


def _by_label(seats: Seats) -> list[Gathered]:
    """Rows with one game number and day make a game. With no numbers, the date alone does."""
    sheet = seats.sheet
    games: dict[Hashable, Gathered] = {}
    for label, labelled in groupby(_labelled(sheet), key=lambda pair: pair[0]):
        run: list[Gathered] = []
        fault = game = None
        for _, (number, cells) in labelled:
            is_timed = not label and sheet.cell(cells, Role.TIME)
            if game is None or is_timed or sheet.cell(cells, Role.DATE):
                try:
                    when = sheet.when(cells, number)
                except NotAGame as reason:
                    fault = fault or Skipped(number, str(reason))
                    continue
                # Numbers may start again each day.
                day = when.date() if isinstance(when, datetime) and label else when
                if (label, day) not in games:
                    games[label, day] = Gathered(number, label, when)
                    check_count(len(games))
                if game is not games[label, day]:
                    run.append(game := games[label, day])
            assert game
            _add_row(seats, game, number, cells)
        if fault:
            games[fault.row] = Gathered(fault.row, label, fault=fault)
            check_count(len(games))
            for game in run:
                why = f"Row {fault.row}, which has no good date, may be part of this game."
                game.fault = game.fault or Skipped(game.row, why)
    _spoil_neighbours_of_strays(games.values())
    return list(games.values())


def _spoil_neighbours_of_strays(games: Iterable[Gathered]) -> None:
    """Where only times part the games, a lone player may belong to the one a minute away."""
    for pair in pairwise(games):
        times = [g.when.replace(tzinfo=None) for g in pair if isinstance(g.when, datetime)]
        are_close = len(times) == 2 and max(times) - min(times) <= timedelta(minutes=10)
        for stray, game in (pair, pair[::-1]):
            if are_close and len(stray.players) == 1 and not stray.label:
                why = f"Row {stray.row}, which has a time of its own, may be part of this game."
                game.fault = game.fault or Skipped(game.row, f"{why} Number the games.")


def _labelled(sheet: Sheet) -> Iterator[tuple[str, Row]]:
    """Each row with its game's number, which may be written on the first row alone."""
    label = ""
    for row in sheet.table.body():
        label = whole(sheet.cell(row[1], Role.GAME)) or label
        yield label, row


def _add_row(seats: Seats, game: Gathered, number: int, cells: list[str]) -> None:
    sheet = seats.sheet
    if game.fault:
        return
    try:
        game.when = game.when or sheet.when(cells, number)
        if number in sheet.halves:
            raise NotAGame("The names run over two rows. Write a game on one row, with one loser.")
        if len(game.players) > MAX_ROWS_IN_A_GAME:
            raise NotAGame("This game has too many rows. Add a column of game numbers.")
        game.kind = game.kind or sheet.kind(cells)
        seats.seat(game, cells)
        game.amount_cents = game.amount_cents or sheet.amount_cents(cells)
    except NotAGame as reason:
        game.fault = Skipped(number, str(reason))
        return
    stake, note = sheet.cell(cells, Role.STAKE), sheet.cell(cells, Role.NOTE)
    if (stake in DASHES or note in DASHES) and not game_id(game.label):  # an export means them
        stake, note = ("" if text in DASHES else text for text in (stake, note))
    game.stake = game.stake or stake
    if note not in game.note:
        game.note = f"{game.note}\n{note}".strip()


def _settle_ranks(seats: Seats, games: list[Gathered]) -> bool:
    """Whether the numbers beside the players are their places, or are turns or scores."""
    reading, table = seats.reading, seats.sheet.table
    if table.having(Role.LOSER, Role.WINNER):
        return False
    if table.having(Role.RESULT, Role.LOST) and not seats.marks:
        if disagree := any(ranks_contradict_results(game.finishes) for game in games):
            reading.notices.append(
                "The ranks disagree with the results, so they are left out: they may be turn order."
            )
        return not disagree
    fits = [are_places(game.finishes) for game in games if not game.fault]
    columns = table.having(Role.RANK)
    if any(column.question in reading.answers for column in columns):
        evident: str | None = "places"
    elif any(role_of(column.heading) is Role.RANK for column in columns):
        evident = "places" if 2 * sum(fits) >= len(fits) else "scores"
    elif not all(fits):
        evident = "scores"
    else:
        evident = None if seats.marks else "places"
    options = {"places": "Places: 1 is the first out", "scores": "Scores"}
    answer = reading.ask("numbers", "What are the players’ numbers?", options, evident)
    if answer == "scores":
        reading.missing = SCORES
    elif answer:
        reading.notices.append(
            "The worst rank in each game is taken to be the stuckee. Check that the ranks are "
            "not the order of turns."
        )
    return answer == "places"


def _decide(game: Gathered, ranks_count: bool, has_marks: bool) -> ReadGame:
    losers, winners = game.losers, game.winners
    if finishes := game.finishes:
        if not ranks_count:
            finishes = [finish._replace(rank=None) for finish in finishes]
        if {finish.won for finish in finishes} == {True, None} and not losers:
            # Only the winners are marked.
            finishes = [finish._replace(won=bool(finish.won)) for finish in finishes]
        if loser := sole_loser(finishes):
            losers = agreed(losers, [loser], "losers")
        if winner := sole_winner(finishes):
            winners = agreed(winners, [winner], "winners")
        if not losers and not winners:
            raise NotAGame("This game has neither one loser nor one winner.")
    loser, winner = outcome(game.kind, game.players, losers, winners)
    assert game.when
    return ReadGame(
        game.row,
        game.when,
        game.players,
        loser,
        winner,
        game.stake,
        game.note,
        game_id(game.label),
        game.amount_cents,
        in_order=game.in_order and game.players[-1] == loser,
        pair=game.winners + game.losers if has_marks and game.winners and game.losers else (),
    )
