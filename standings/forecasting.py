"""What the book would come to after a large change. It is worked out with no lock and no write.

A preview shows a forecast, and `recounting` makes one come true.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game
from games.queries import live_games, revised_results
from games.results import Result
from spoofleague.leagues.calendar import Calendar
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import Roster, roster_of
from standings.models import Week
from standings.rules.king import Verdict
from standings.rules.weeks import verdicts_of, week_overlapping


@dataclass(frozen=True)
class Forecast:
    generation: int  # of the league's tallies, when it was made
    calendar: Calendar
    games: QuerySet[Game]  # those that would count
    revisions: dict[int, int]  # as they were read, by id
    results: dict[int, Result]  # as they would be, in order of id
    verdicts: dict[date, Verdict]
    kings: dict[date, int]
    guests: dict[int, date | None] = field(default_factory=dict)  # see `guests_past_and_present`


def guests_past_and_present(players: Iterable[Player]) -> dict[int, date | None]:
    """For each, the day on which they became a regular, if they have."""
    return {p.pk: p.regular_since for p in players if p.guest or p.regular_since}


def forecast(
    league: League,
    *,
    calendar: Calendar | None = None,
    rule: str | None = None,
    games: QuerySet[Game] | None = None,
    merging: tuple[int, int] | None = None,
    changed: Player | None = None,
) -> Forecast:
    """With this calendar and rule, with these games counting, and with one player made another.

    `changed` is a player as they would be: a guest, or a regular.
    """
    calendar, new_rule = calendar or league.calendar, rule or league.crown_rule
    games = live_games(league) if games is None else games

    revisions, results = {}, {}
    for pk, revision, result in sorted(revised_results(games)):
        revisions[pk] = revision
        is_merged = merging and merging[0] in result.players
        results[pk] = result.merged(*merging) if merging and is_merged else result

    landed = weeks_landing(league.weeks.all(), league.calendar, calendar)
    weeks = {start: landing[0] for start, landing in landed.items()}
    kept_rules = {start: week.rule for start, week in weeks.items() if week.rule}
    players = [
        changed if player == changed else player
        for player in roster_of(league).players
        if not merging or player.pk != merging[0]
    ]
    verdicts = verdicts_of(
        results.values(),
        calendar,
        lambda week: kept_rules.get(week, new_rule),
        Roster(players).guests_in,
    )

    kings = {start: verdict.king for start, verdict in verdicts.items()}
    for start, week in weeks.items():
        if week.named_id:
            named = roster_of(league).current_id(week.named_id)
            named = merging[1] if merging and named == merging[0] else named
            if not (changed and changed.guest and named == changed.pk):  # or it is withdrawn
                kings[start] = named
    running = calendar.week_at(timezone.now())
    kings = {start: king for start, king in kings.items() if start < running}
    guests = guests_past_and_present(players)
    return Forecast(
        league.tally_generation, calendar, games, revisions, results, verdicts, kings, guests
    )


def weeks_landing(weeks: Iterable[Week], old: Calendar, new: Calendar) -> dict[date, list[Week]]:
    """The weeks that a new calendar puts at each start.

    Around a clock change two can land on one. The first stands: a named king's, or else the one
    with the larger overlap.
    """
    moves = [(week, *week_overlapping(old, week.start, new)) for week in weeks]
    moves.sort(key=lambda move: (not move[0].named_id, -move[2], move[0].start))
    landing = defaultdict(list)
    for week, start, _ in moves:
        landing[start].append(week)
    return landing
