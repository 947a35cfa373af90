"""Who is crowned."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Any

from standings.rules.ranking import Record, games_to_qualify, severity

# In order. The first four are the parts of a record's severity.
_TESTS = ("rule", "over_par", "losses", "wins", "latest_loss", "added_first")
LatestLosses = Callable[[Sequence[int]], Mapping[int, datetime]]


@dataclass(frozen=True)
class Verdict:
    """Holds ids and no names, so that its sentence follows a rename or a merge."""

    record: Record
    rule: str
    qualifying_games: int
    level: tuple[int, ...]  # who else did as badly by the rule
    tie_breaks: tuple[str, ...]  # the tests that spared them

    @property
    def king(self) -> int:
        return self.record.player

    def to_json(self) -> dict[str, Any]:
        return {
            "king": self.king,
            "played": self.record.played,
            "losses": self.record.losses,
            "par": str(self.record.par),
            "rule": self.rule,
            "qualifying_games": self.qualifying_games,
            "level": list(self.level),
            "tie_breaks": list(self.tie_breaks),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Verdict":
        record = Record(data["king"], data["played"], data["losses"], Fraction(data["par"]))
        rule, qualifying = data["rule"], data["qualifying_games"]
        return cls(record, rule, qualifying, tuple(data["level"]), tuple(data["tie_breaks"]))


def choose_king(
    records: Sequence[Record], rule: str, latest_losses: LatestLosses
) -> Verdict | None:
    """The worst record with a loss. `latest_losses` is asked only when records are dead level."""
    losers = [record for record in records if record.losses]
    if not losers:
        return None
    qualifying = games_to_qualify(records)
    scores: dict[int, tuple[Any, ...]] = {r.player: severity(r, rule, qualifying) for r in losers}
    running, level, tie_breaks = sorted(scores), [], []
    for place, test in enumerate(_TESTS):
        if test == "latest_loss":
            latest = latest_losses(running)
            scores = {p: (*scores[p], (p in latest, latest.get(p)), -p) for p in running}
        worst = max(scores[player][place] for player in running)
        still = [player for player in running if scores[player][place] == worst]
        if test == "rule":
            level = still
        elif len(still) < len(running):
            tie_breaks.append(test)
        running = still
        if len(running) == 1:
            break
    king = next(record for record in records if record.player == running[0])
    others = tuple(player for player in level if player != king.player)
    return Verdict(king, rule, qualifying, others, tuple(tie_breaks))
