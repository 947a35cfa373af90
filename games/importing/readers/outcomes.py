"""Who lost, or else who won, from a result or a rank for each player."""

from collections.abc import Sequence
from typing import NamedTuple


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
