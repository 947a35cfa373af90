"""A refereed game, arranged for telling."""

from dataclasses import dataclass
from itertools import groupby

from games.play.rules import Outcome, PlayedRound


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
