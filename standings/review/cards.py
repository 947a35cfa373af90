"""What players did in a period, and which of it makes a card. Pure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fractions import Fraction


class Kind(StrEnum):
    """In the order of a review."""

    CROWNS = "crowns"
    SPARED = "spared"
    REIGN = "reign"
    NEMESIS = "nemesis"
    ESCAPE = "escape"
    ERRANDS = "errands"
    LOSING_STREAK = "losing_streak"
    WINNING_STREAK = "winning_streak"


@dataclass(frozen=True)
class Order:
    stake: str
    times: int


@dataclass(frozen=True)
class Feat:
    """One thing that one player did. docs/review.md says which fields each kind has."""

    kind: Kind
    player: int
    figure: int
    rival: int | None = None  # the nemesis, or the king of the week escaped
    start: date | None = None
    end: date | None = None
    played: int | None = None
    par: Fraction | None = None
    level: bool | None = None
    orders: tuple[Order, ...] = ()

    @property
    def size(self) -> tuple[Fraction | int, ...]:
        """Of two feats of a kind, the card goes to the one for which this is greater."""
        if self.kind == Kind.NEMESIS:
            return self.figure - (self.par or 0), self.figure
        if self.kind == Kind.ESCAPE:
            return bool(self.level), self.figure, -(self.played or 0)
        return (self.figure,)


@dataclass(frozen=True)
class Card:
    kind: Kind
    figure: int
    feats: tuple[Feat, ...]  # more than one is a tie

    @property
    def players(self) -> list[int]:
        return sorted({feat.player for feat in self.feats})

    @property
    def rivals(self) -> list[int]:
        return sorted({feat.rival for feat in self.feats if feat.rival})

    @property
    def stars(self) -> list[int]:
        """Whose names head the card."""
        return self.rivals if self.kind == Kind.NEMESIS else self.players


def cards_from(feats: Sequence[Feat]) -> list[Card]:
    by_kind = ([feat for feat in feats if feat.kind == kind] for kind in Kind)
    return [_greatest(alike) for alike in by_kind if alike]


def _greatest(feats: Iterable[Feat]) -> Card:
    sized = [(feat.size, feat) for feat in feats]
    most = max(size for size, _ in sized)
    level = [feat for size, feat in sized if size == most]
    level.sort(key=lambda feat: (feat.player, feat.start, feat.rival))
    return Card(level[0].kind, level[0].figure, tuple(level))
