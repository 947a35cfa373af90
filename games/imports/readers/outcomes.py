"""Who lost, or else who won, from what a file says of each player."""

from collections.abc import Sequence
from typing import NamedTuple

from games.imports.readers.cells import key
from games.imports.readers.results import NotAGame, shown


class Finish(NamedTuple):
    name: str
    won: bool | None
    rank: int | None  # 1 is best


def sole_loser(finishes: Sequence[Finish]) -> str | None:
    """The one player with the worst rank, or else the one who did not win."""
    ranks = [finish.rank for finish in finishes if finish.rank]
    if len(ranks) == len(finishes) and ranks.count(worst := max(ranks)) == 1:
        last = finishes[ranks.index(worst)]
        if not last.won:
            return last.name
    lost = [finish.name for finish in finishes if finish.won is False]
    return lost[0] if len(lost) == 1 else None


def sole_winner(finishes: Sequence[Finish]) -> str | None:
    won = [finish.name for finish in finishes if finish.won]
    if not won and all(finish.won is None for finish in finishes):
        won = [finish.name for finish in finishes if finish.rank == 1]
    return won[0] if len(won) == 1 else None


def ranks_contradict_results(finishes: Sequence[Finish]) -> bool:
    """A loser ahead of a winner shows that the ranks are something else, such as turn order."""
    winners = [finish.rank for finish in finishes if finish.rank and finish.won]
    losers = [finish.rank for finish in finishes if finish.rank and finish.won is False]
    return bool(winners and losers) and min(losers) < max(winners)


def outcome(
    kind: str, players: Sequence[str], losers: Sequence[str], winners: Sequence[str]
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
