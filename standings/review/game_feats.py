"""The feats that a period's games hold. Pure."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from fractions import Fraction
from itertools import accumulate, chain

from games.book.results import LOST, WON
from spoofleague.leagues.text import name_key
from standings.review.cards import Feat, Kind, Order
from standings.rules.tallies import PAR_UNIT

SHORTEST_STREAK = 3
Table = tuple[Sequence[int], int, bool]  # the players, who was decided, and whether for a prize


def streaks(player: int, days: Sequence[tuple[int, str]]) -> Iterator[Feat]:
    """Their longest of each kind. `days` are each day's ordinal and marks, in order."""
    marks = "".join(form for _, form in days)
    so_far = list(accumulate(len(form) for _, form in days))

    def day_of(game: int) -> date:
        return date.fromordinal(days[bisect_right(so_far, game)][0])

    for kind, mark, other in ((Kind.LOSING_STREAK, LOST, WON), (Kind.WINNING_STREAK, WON, LOST)):
        longest = max(map(len, marks.split(other)))
        if longest >= SHORTEST_STREAK:
            for run in re.finditer(f"{mark}{{{longest}}}", marks):
                start, end = day_of(run.start()), day_of(run.end() - 1)
                yield Feat(kind, player, longest, start=start, end=end)


def nemeses(tables: Iterable[Table]) -> Iterator[Feat]:
    """Each rival in whose company a player has at least one whole loss over par."""
    alike = defaultdict(list)  # a table of 30 has 870 rivalries, so like games are counted together
    for players, decided, prize in tables:
        par = PAR_UNIT * (len(players) - 1 if prize else 1) // len(players)
        for player in players:
            alike[player, (player == decided) != prize, par].append(players)
    shared: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0, 0])
    for (player, lost, par), lineups in alike.items():
        for rival, games in Counter(chain.from_iterable(lineups)).items():
            totals = shared[player, rival]
            totals[0] += games
            totals[1] += games * lost
            totals[2] += games * par
    for (player, rival), (played, losses, par) in shared.items():
        if rival != player and (losses - 1) * PAR_UNIT >= par:
            expected = Fraction(par, PAR_UNIT)
            yield Feat(Kind.NEMESIS, player, losses, rival=rival, played=played, par=expected)


def errands(lost_stakes: Iterable[tuple[int, str, int]]) -> Iterator[Feat]:
    """From each stuckee, stake and number of games. The stake is blank for an amount alone."""
    stakes: dict[int, Counter[str]] = defaultdict(Counter)
    for player, stake, games in lost_stakes:
        stakes[player][stake] += games
    for player, theirs in stakes.items():
        yield Feat(Kind.ERRANDS, player, theirs.total(), orders=_top_orders(theirs))


def _top_orders(stakes: Counter[str]) -> tuple[Order, ...]:
    """The commonest that came up more than once, whatever its case, in its usual spelling."""
    times: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for stake in sorted(filter(None, stakes), key=lambda stake: (-stakes[stake], stake)):
        times[spellings.setdefault(name_key(stake), stake)] += stakes[stake]
    most = max(times.values(), default=0)
    return tuple(Order(stake, most) for stake in sorted(times) if times[stake] == most > 1)
