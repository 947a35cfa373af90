"""A refereed game, arranged for telling."""

from dataclasses import dataclass, replace
from itertools import groupby

from games.play.rules import Outcome, PlayedRound

_ROUNDS_A_PAGE = 100


@dataclass(frozen=True)
class ToldRound:
    number: int
    first_caller: int
    calls: list[tuple[int, int]]  # (caller, call), if the table kept them
    total: int | None
    out: int | None
    gloated: int | None


@dataclass(frozen=True)
class Heat:
    number: int
    rounds: list[ToldRound]
    last_left: int


@dataclass(frozen=True)
class _Passage:
    """As much of a game as fits a page."""

    heats: list[Heat]  # each with only the rounds that are on this page
    endings: set[int]  # the number of each heat's last round
    final: int  # the number of the last heat
    earlier: int | None  # the round with which the page before begins
    later: int | None
    last_page: int


def passage_of(outcome: Outcome, first: int) -> _Passage:
    count, heats = len(outcome.story), heats_of(outcome)
    first = min(max(first, 1), count)
    shown = range(first, first + _ROUNDS_A_PAGE)
    cut = [replace(heat, rounds=[r for r in heat.rounds if r.number in shown]) for heat in heats]
    return _Passage(
        heats=[heat for heat in cut if heat.rounds],
        endings={heat.rounds[-1].number for heat in heats},
        final=heats[-1].number,
        earlier=max(1, first - _ROUNDS_A_PAGE) if first > 1 else None,
        later=shown.stop if shown.stop <= count else None,
        last_page=count - (count - 1) % _ROUNDS_A_PAGE,
    )


def heats_of(outcome: Outcome) -> list[Heat]:
    heats = []
    for number, group in groupby(outcome.story, key=lambda played: played.before.heat):
        rounds = list(group)
        [last_left] = set(rounds[-1].before.callers) - {rounds[-1].round.out}
        heats.append(Heat(number, [_told(played) for played in rounds], last_left))
    return heats


def _told(played: PlayedRound) -> ToldRound:
    callers, round_ = played.before.callers, played.round
    calls = dict(zip(callers, round_.calls, strict=True)) if round_.calls else {}
    # A hit gives the total away, even if nobody wrote it down.
    total = round_.total if round_.hitter is None else calls.get(round_.hitter, round_.total)
    return ToldRound(
        played.number, callers[0], list(calls.items()), total, round_.out, round_.gloated
    )
